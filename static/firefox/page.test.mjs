// The page's main path in Firefox: open, play, filter, copy, clip, video and keep. `make firefox` runs it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inRepository, openTab, serveSite, startFirefox } from "./session.mjs";

const fixture = (name) => inRepository(`decode/fixtures/testdata/${name}`);

/** Runs in the page. The first player is blue and the second orange; floor and sky are never so saturated. */
function countPlayersPixels() {
  const scene = document.querySelector("#direct-scene");
  const copy = new OffscreenCanvas(scene.width, scene.height).getContext("2d");
  copy.drawImage(scene, 0, 0);
  const { data } = copy.getImageData(0, 0, scene.width, scene.height);
  const counts = { blue: 0, orange: 0 };
  for (let i = 0; i < data.length; i += 4) {
    const [r, g, b] = data.subarray(i, i + 3);
    if (b > r + 110 && g > r + 50) counts.blue++;
    if (r > b + 130 && g > b + 50) counts.orange++;
  }
  return counts;
}

/** The picture reaches its canvas by another way than the answer that goes with it. */
const assertBothPlayersAreDrawn = (tab) =>
  tab.until(`Object.values((${countPlayersPixels})()).every((count) => count > 20)`);

async function pressWithCommandKey({ page }, key) {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

/** Reads the clipboard by pasting, which needs no permission. */
async function pasted(tab) {
  await tab.page.evaluate(() => {
    window.pastedText = undefined;
    const take = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      window.pastedText = event.clipboardData.getData("text/plain");
    };
    addEventListener("paste", take, { capture: true, once: true });
  });
  await pressWithCommandKey(tab, "v");
  await tab.until(() => window.pastedText !== undefined);
  return tab.page.evaluate(() => window.pastedText);
}

test("the main path works in Firefox", async (t) => {
  const site = await serveSite(t);
  const { browser, outside } = await startFirefox(t);
  t.diagnostic(await browser.version());
  const thrown = [];
  const tab = await openTab(browser, site, thrown);
  const { page } = tab;

  await t.test("open", async () => {
    await (await page.$("#files")).uploadFile(fixture("two-players.bundle"), fixture("CDServer.sqlite"));
    await tab.has("body[data-state=ready]");
    await tab.shows("#row-count", "4,256 records");
  });

  await t.test("play", async () => {
    await tab.until(() => Number(document.querySelector("#timeline").ariaValueNow) > 4.6);
    await tab.click("#play[aria-pressed=true]");
    await tab.seek(0.12);
    await tab.shows("#labels", "Bexley");
    await tab.shows("#objects", "Guide Marlo");
    await assertBothPlayersAreDrawn(tab);
    if (process.env.BRICKSHARK_SCREENSHOT) await page.screenshot({ path: process.env.BRICKSHARK_SCREENSHOT });
  });

  await t.test("filter", async () => {
    await tab.retype("#filter", 'fields.username == "orrin_vale" and login_request');
    await tab.shows("#row-count", "1 of 4,256");
    await page.keyboard.press("Enter");
    await tab.click('#rows [data-index="2"]');
    await tab.shows("#fields", "orrin_vale");
  });

  await t.test("copy", async () => {
    await pressWithCommandKey(tab, "k");
    await page.keyboard.type("copy packet json");
    await tab.shows("#palette [aria-selected=true]", "Copy packet as JSON");
    await page.keyboard.press("Enter");
    await tab.shows("#toast", "Copied");
    assert.equal(JSON.parse(await pasted(tab)).fields.username, "orrin_vale");
  });

  await t.test("clip", async () => {
    await tab.seek(0.12);
    await tab.click("#show-share");
    await tab.click("#clip-tab");
    await tab.click("#clip-of-range");
    await tab.retype("#clip-range [name=from]", "15");
    await tab.retype("#clip-range [name=to]", "18");
    await tab.click("#clip-copy:enabled");
    await tab.shows("#clip-copy", "Copied");
    const link = await pasted(tab);
    await tab.click("#hide-share");

    const stranger = await browser.createBrowserContext();
    const recipient = await openTab(stranger, link, thrown);
    await recipient.has("body[data-state=ready] #clip-badge:not([hidden])");
    await recipient.until(() => {
      const { ariaValueNow, ariaValueMax } = document.querySelector("#timeline");
      return ariaValueNow === ariaValueMax && document.querySelector("#scene").dataset.time === ariaValueMax;
    });
    await recipient.shows("#objects", "Guide Marlo");
    await assertBothPlayersAreDrawn(recipient);
    await stranger.close();
  });

  await t.test("video", async () => {
    await page.bringToFront();
    await tab.click("#show-share");
    await tab.click("#video-tab");
    await page.select("#video-size", "640x360");
    await tab.retype("#video-range [name=from]", "15");
    await tab.retype("#video-range [name=to]", "15.5");
    await tab.click("#video-start");
    await tab.until(() => document.querySelector("#video-player").readyState >= 2);
    const played = await page.$eval("#video-player", ({ duration, videoWidth }) => ({ duration, videoWidth }));
    assert.deepEqual(played, { duration: 0.5, videoWidth: 640 });
    await tab.click("#hide-share");
  });

  await t.test("keep", async () => {
    await tab.click("#show-library");
    await tab.click("#library .keep");
    await tab.shows("#library .space", "1 kept capture");
    await page.goto(site);
    await tab.shows("#welcome .game-data", "CDServer.sqlite");
    await tab.click("#recent button");
    await tab.shows("#row-count", "4,256 records");
    await tab.shows("#objects", "Guide Marlo");
  });

  assert.deepEqual({ thrown, outside }, { thrown: [], outside: [] });
});
