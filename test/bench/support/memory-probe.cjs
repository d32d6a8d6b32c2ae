// Loaded into the server ahead of its own code. Resident memory is read as it stands, the live heap after a collection.
process.on("message", () => {
  const resident = process.memoryUsage.rss();
  globalThis.gc();
  process.send({ resident: resident / 1e6, live: process.memoryUsage().heapUsed / 1e6 });
});
