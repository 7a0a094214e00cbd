// The page of `dxil debug --html`, in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

import { dxil, fixtures } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "dxil-page-"));
after(() => browser.close().then(() => fs.rmSync(folder, { recursive: true })));

/** @param {string[]} words */
function run(...words) {
  return execFileSync(dxil, words, { cwd: fixtures, encoding: "utf8", stdio: "pipe" });
}

/**
 * Opens a thread's page. The test fails if that raises an error or asks for anything else.
 * @param {import("node:test").TestContext} context
 * @param {string} shader
 * @param {number} thread
 */
async function open(context, shader, thread) {
  const file = path.join(folder, `${path.basename(shader)}.html`);
  run("debug", "compute.yaml", shader, "--thread", String(thread), "--html", file);
  const [page, url] = [await browser.newPage(), pathToFileURL(file).href];
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  return page;
}

/**
 * Presses keys, and gives the stack.
 * @param {Page} page
 * @param {string[]} keys
 */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return (await page.locator(".frame").allTextContents()).join(" ").replace(/(main|limited|twice)\w+\.hlsl/g, "$1");
}

/**
 * @param {Page} page
 * @param {string} expression
 */
function value(page, expression) {
  return page.locator(`[data-expression="${expression}"] .value`);
}

test("keys step into, over and out, in both directions", async (context) => {
  const page = await open(context, "calls.od.dxil", 2);
  assert.equal(await press(page, "ArrowDown", "ArrowDown"), "main:17");
  assert.equal(await press(page, "ArrowRight"), "limited:8 main:17");
  assert.equal(await page.locator(".line.current .inline").textContent(), "value = 4,  most = 6");
  assert.equal(await press(page, "ArrowDown", "ArrowDown", "ArrowRight"), "twice:3 limited:11 main:17");
  await page.locator(".frame").last().click();
  assert.equal(await value(page, "a").textContent(), "4");
  assert.equal(await press(page, "o"), "limited:11 main:17");
  assert.equal(await value(page, "grown").textContent(), "10");
  assert.equal(await press(page, "ArrowLeft"), "twice:5 limited:11 main:17");
  assert.equal(await press(page, "O", "ArrowUp"), "limited:9 main:17");
  assert.equal(await press(page, "End"), "main:21");
  assert.equal(await press(page, "Home"), "main:15");
});

test("every step shows what --json says it changed", async (context) => {
  const page = await open(context, "jumps.od.dxil", 3);
  for (const { line, changed } of JSON.parse(run("debug", "compute.yaml", "jumps.od.dxil", "--thread", "3", "--json"))
    .steps) {
    assert.equal(await page.locator(".line.current .gutter").textContent(), String(line));
    for (const name in changed) assert.equal(await value(page, name).textContent(), String(changed[name]));
    await press(page, "ArrowRight");
  }
});

test("a value leads to the line that wrote it, and from there to the write before", async (context) => {
  const page = await open(context, "matrices.od.dxil", 1);
  await press(page, "End");
  assert.equal(await value(page, "wide[1]").textContent(), "(4.0, 5.0, 6.0)");
  assert.equal(await value(page, "product[0]").textContent(), "(9.0, 9.0, 15.0)");
  await value(page, "product[0]").click();
  assert.equal(await press(page), "main:9");
  assert.deepEqual(await page.locator("#variables .fresh").allTextContents(), ["9.0"]);
  await value(page, "product[0]").click();
  assert.equal(await press(page), "main:7");
});

test("breakpoints, lines, the timeline and the address lead to steps", async (context) => {
  const page = await open(context, "loops.od.dxil", 4);
  await page.locator(".gutter").nth(6).click();
  assert.equal(await press(page, "c", "c", "c", "C"), "main:7");
  assert.equal(await value(page, "i").textContent(), "1");
  await page.locator(".code").nth(5).click();
  assert.equal(await value(page, "square").textContent(), "5");
  await page.locator("#timeline").click({ position: { x: 1, y: 15 } });
  assert.equal(await press(page), "main:3");
  await page.goto(`${page.url().split("#")[0]}#4`);
  await page.waitForFunction(() => document.querySelector("input")?.value === "4");
  assert.equal(await press(page), "main:6");
});

test("a lost value says so", async (context) => {
  const page = await open(context, "dead.o3.dxil", 2);
  await press(page, "End");
  assert.equal(await value(page, "x").textContent(), "optimized away");
});

test("markup in the source, in names and in paths stays text", async (context) => {
  const markup = "</script><img src=x onerror=alert(1)><!-- script -->";
  const listing = run("dis", "loops.od.dxil").replaceAll("int sum = 0;", `int sum = 0; // ${markup}`);
  const shader = path.join(folder, "markup.ll");
  fs.writeFileSync(
    shader,
    listing.replaceAll('name: "rest"', 'name: "<img src=y>"').replaceAll('"loops.hlsl"', '"<img src=z>"'),
  );
  const page = await open(context, shader, 2);
  await press(page, "End");
  assert.equal(await page.locator(".comment").textContent(), `// ${markup}`);
  assert.equal(await page.locator("#shader").textContent(), "<img src=z>");
  assert.equal(await value(page, "<img src=y>").count(), 1);
  assert.equal(await page.locator("img").count(), 0);
});
