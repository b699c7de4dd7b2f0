// A script and its Go test talk in lines of JSON. Require this first, since the packages print to stdout too.
const readline = require("node:readline");

const write = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/** Gives a value to the test's Receive. */
exports.send = (value) => new Promise((written) => write(`${JSON.stringify(value)}\n`, written));

let lines;

/** Waits for a value from the test's Send. */
exports.receive = async () => {
  lines ??= readline.createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const { value, done } = await lines.next();
  if (done) throw new Error("the test has gone");
  return JSON.parse(value);
};
