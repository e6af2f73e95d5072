// Uses the server at the given URL, with the given token, through the TypeScript SDK's clients.
import assert from "node:assert/strict";
import * as v2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, token] = process.argv.slice(2);
const v1 = { Client, StreamableHTTPClientTransport };
const endless = "SELECT sum(hash(a.range, b.range)) FROM range(10000000) a, range(10000000) b";

for (const [name, sdk, mode, revision] of [
  ["SDK 1", v1, undefined, "2025-11-25"],
  ["SDK 2, with initialize", v2, "legacy", "2025-11-25"],
  ["SDK 2, negotiating", v2, "auto", "2026-07-28"],
]) {
  const client = new sdk.Client({ name, version: "1" }, { versionNegotiation: { mode } });
  const transport = new sdk.StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: { Authorization: `Bearer ${token}` } },
  });
  const call = (tool, args, options) => {
    const request = { name: tool, arguments: args };
    return sdk === v1 ? client.callTool(request, undefined, options) : client.callTool(request, options);
  };
  await client.connect(transport);
  assert.equal(client.getNegotiatedProtocolVersion?.() ?? transport.protocolVersion, revision);

  // From here on, the client checks each result against its tool's output schema.
  assert.equal((await client.listTools()).tools.length, 12);
  assert.equal((await call("search", { keyword: "人口", limit: "2" })).structuredContent.rows.length, 2);
  assert.equal((await call("query", { sql: "DROP TABLE geo.prefectures" })).isError, true);
  assert.equal((await call("show_chart", { sql: "SELECT 'a' AS k, 1 AS n" })).content[1].type, "image");
  const prompt = await client.getPrompt({ name: "answer_question", arguments: { question: "東京の人口" } });
  assert.match(prompt.messages[0].content.text, /東京の人口/);

  const { uri } = (await call("export_result", { sql: "SELECT '東京' AS a", file_name: "a.csv" })).structuredContent;
  assert.match(Buffer.from((await client.readResource({ uri })).contents[0].blob, "base64").toString(), /東京/);

  // There are more of these than a client may run at once, so the next query shows that they stopped.
  const abandon = () => assert.rejects(call("query", { sql: endless }, { signal: AbortSignal.timeout(1000) }));
  await Promise.all(Array.from({ length: 6 }, abandon));
  const counted = await call("query", { sql: "SELECT count(*) FROM geo.prefectures" });
  assert.deepEqual(counted.structuredContent.rows, [[47]]);

  await client.close();
  console.log(`${name}: ${revision} works`);
}
