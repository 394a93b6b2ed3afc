import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createPlayCommand } from "../../src/cli/commands/play.ts";

test.each([
  ["serves another page", (_, response) => response.end("<title>Notes</title>")],
  ["closes the connection", (request) => request.socket.destroy()],
])("play never changes ports when the default one is held by a server that %s", async (_, listener) => {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address();
  const command = createPlayCommand();
  expect(command.opts().port).toBe(4270);
  command.setOptionValueWithSource("port", port, "default");
  await expect(command.parseAsync([], { from: "user" })).rejects.toThrow(
    `port ${port}: already in use by another program`,
  );
});
