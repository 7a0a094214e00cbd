// `dxil dap`, driven by the client with which VS Code's own adapters are tested.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";

import { DebugClient } from "@vscode/debugadapter-testsupport";

import { dxil, fixtures } from "./support.js";

const thread = { threadId: 1 };

/** @param {import("node:test").TestContext} context */
async function start(context) {
  const client = new DebugClient(dxil, "dap", "dxil");
  client.defaultTimeout = 120_000;
  await client.start();
  context.after(() => client.stop());
  return client;
}

/**
 * @param {string} name
 * @param {number} x
 */
function launch(name, x) {
  return { cwd: fixtures, pipeline: "compute.yaml", shaders: [`${name}.od.dxil`], thread: [x, 0, 0] };
}

/**
 * Makes a request, and gives the stack at the stop that follows, as `function:line`.
 * @param {DebugClient} client
 * @param {() => Promise<unknown>} request
 * @param {string} reason
 */
async function move(client, request, reason = "step") {
  const [stopped] = await Promise.all([client.waitForEvent("stopped"), request()]);
  assert.equal(stopped.body.reason, reason);
  const { body } = await client.stackTraceRequest(thread);
  return body.stackFrames.map(({ name, line }) => `${name}:${line}`).join(" ");
}

/**
 * @param {DebugClient} client
 * @param {object} configuration
 */
function enter(client, configuration) {
  return move(client, () => Promise.all([client.configurationSequence(), client.launch(configuration)]), "entry");
}

/**
 * @param {DebugClient} client
 * @param {number} variablesReference
 */
async function members(client, variablesReference) {
  return (await client.variablesRequest({ variablesReference })).body.variables;
}

/** @param {DebugClient} client */
async function scope(client, frameId = 1, position = 0) {
  return (await client.scopesRequest({ frameId })).body.scopes[position].variablesReference;
}

/** @param {DebugClient} client */
async function locals(client, frameId = 1) {
  return (await members(client, await scope(client, frameId))).map(({ name, value }) => `${name}=${value}`).join(" ");
}

/**
 * @param {DebugClient} client
 * @param {string} expression
 */
async function evaluate(client, expression) {
  return (await client.evaluateRequest({ expression, frameId: 1 })).body.result;
}

test("a whole run: a breakpoint, steps in, over, out and back, and the end", async (context) => {
  const client = await start(context);
  await client.hitBreakpoint(launch("calls", 2), { path: path.join(fixtures, "calls.hlsl"), line: 17 });
  assert.deepEqual((await client.threadsRequest()).body.threads, [{ id: 1, name: "thread 2,0,0" }]);
  assert.equal(await locals(client), "n=2 a=4");

  assert.equal(await move(client, () => client.stepInRequest(thread)), "limited:8 main:17");
  assert.equal(await locals(client), "value=4 most=6");
  assert.equal(await locals(client, 2), "n=2 a=4");
  assert.equal(await move(client, () => client.nextRequest(thread)), "limited:9 main:17");
  assert.equal(await move(client, () => client.nextRequest(thread)), "limited:11 main:17");
  assert.equal(await move(client, () => client.nextRequest(thread)), "limited:12 main:17");
  assert.equal(await locals(client), "value=4 most=6 grown=10");
  assert.equal(await move(client, () => client.stepBackRequest(thread)), "limited:11 main:17");
  assert.equal(await locals(client), "value=4 most=6");
  assert.equal(await move(client, () => client.stepOutRequest(thread)), "main:17");
  assert.equal(await move(client, () => client.nextRequest(thread)), "main:18");
  assert.equal(await evaluate(client, "a * 10 + b"), "49");
  assert.equal(await move(client, () => client.reverseContinueRequest(thread), "breakpoint"), "main:17");
  assert.equal(await move(client, () => client.reverseContinueRequest(thread), "entry"), "main:15");
  assert.equal(await move(client, () => client.continueRequest(thread), "breakpoint"), "main:17");
  await Promise.all([client.waitForEvent("terminated"), client.continueRequest(thread)]);
});

test("conditions and hit counts choose a round of a loop", async (context) => {
  const client = await start(context);
  await enter(client, launch("loops", 7));
  const source = { path: path.join(fixtures, "loops.hlsl") };
  const wanted = [
    { line: 7, condition: "square > 10 && i % 2 == 1" },
    { line: 11, hitCondition: "2" },
    { line: 6, condition: "i =" },
    { line: 1 },
  ];
  const { breakpoints } = (await client.setBreakpointsRequest({ source, breakpoints: wanted })).body;
  assert.deepEqual(
    breakpoints.map(({ verified }) => verified),
    [true, true, false, false],
  );
  assert.match(breakpoints[2].message ?? "", /write `==`/);

  assert.equal(await move(client, () => client.continueRequest(thread), "breakpoint"), "main:7");
  assert.equal(await locals(client), "n=7 sum=31 i=5 square=24");
  assert.equal(await move(client, () => client.continueRequest(thread), "breakpoint"), "main:11");
  assert.equal(await evaluate(client, "rest"), "46");
  await assert.rejects(evaluate(client, "square"), /no local or static variable `square`/);
});

test("variables are trees, and a data breakpoint goes back to a write", async (context) => {
  const client = await start(context);
  await client.hitBreakpoint(launch("structs", 1), { path: path.join(fixtures, "structs.hlsl"), line: 17 });
  const sun = (await members(client, await scope(client)))[1];
  assert.deepEqual(
    [sun.name, sun.type, sun.value],
    ["sun", "Light", "{ color = (1.0, 98.0, 4.0), falloff = { range = 18.0, power = 2 } }"],
  );
  const [color, falloff] = await members(client, sun.variablesReference);
  assert.deepEqual(
    (await members(client, color.variablesReference)).map((it) => it.evaluateName),
    ["sun.color.x", "sun.color.y", "sun.color.z"],
  );
  assert.equal(await evaluate(client, "sun.color.bg"), "(4.0, 98.0)");

  const { dataId } = (
    await client.dataBreakpointInfoRequest({ variablesReference: falloff.variablesReference, name: "range" })
  ).body;
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId: dataId ?? "" }] });
  assert.equal(await move(client, () => client.reverseContinueRequest(thread), "data breakpoint"), "main:15");
});

test("a source that has been edited is served as it was compiled", async (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "dxil dap "));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  for (const name of ["compute.yaml", "loops.od.dxil"])
    fs.copyFileSync(path.join(fixtures, name), path.join(folder, name));
  fs.writeFileSync(path.join(folder, "loops.hlsl"), "// edited\n");
  const client = await start(context);
  await enter(client, { ...launch("loops", 0), cwd: folder });
  const { source } = (await client.stackTraceRequest(thread)).body.stackFrames[0];
  const { content } = (await client.sourceRequest({ source, sourceReference: source?.sourceReference ?? 0 })).body;
  assert.equal(`${content}\n`, fs.readFileSync(path.join(fixtures, "loops.hlsl"), "utf8"));
});

test("a launch that cannot work says why", async (context) => {
  const client = await start(context);
  await assert.rejects(client.launch(launch("loops", 8)), /thread 8,0,0 never ran/);
  await assert.rejects(
    client.launchRequest(/** @type {object} */ (launch("missing", 0))),
    /missing.od.dxil: cannot be read/,
  );
});
