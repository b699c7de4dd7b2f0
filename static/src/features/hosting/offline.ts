// The page's side of the service worker.
import { tell } from "../../app/state";
import { askSession } from "../../engine/workers";
import { cacheName } from "./release";

async function register(): Promise<void> {
  const { serviceWorker, locks } = navigator;
  const release = document.documentElement.dataset.release ?? "";
  const holdUntilClosed = () => new Promise(() => {});
  locks
    .request(cacheName(new URL(".", location.href).href, release), { mode: "shared" }, holdUntilClosed)
    .catch(() => {});
  serviceWorker.onmessage = ({ data: newest }) => {
    if (newest === release) return;
    tell({ kind: "notice", subject: "", text: "A new release of Brickshark is ready. Reload when it suits you." });
  };
  // Once the engine runs, its file is in the browser's cache, and the service worker need not download it a second time.
  await askSession("gameData", {}).catch(() => {});
  const registration = await serviceWorker.register("service-worker.js");
  registration.active?.postMessage("sweep");
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

/** Plain HTTP and blocked storage allow no service worker. The page then needs its host, and lacks nothing else. */
export function workOffline(): void {
  register().catch((reason) => console.info("Brickshark will not work offline:", reason));
}
