import { execSync } from "node:child_process";

import { button, clipboard, expect, field, layerRow, monitorHasOffered, pressTwice, test } from "./fixtures";
import { ONE, file } from "./server";

test.beforeEach(async ({ page, server }) => {
  server.clip("media/red.mp4", "red", 300);
  await server.channel({
    layers: { 10: { source: file("red.mp4") }, 20: { source: { type: "text", text: "it's $HOME" } } },
  });
  await page.goto(`${server.url}/#/channels/one/live`);
  await expect(layerRow(page, 10)).toBeVisible();
});

test("pause, scrub, loop and faders act on the layer, and a second browser follows", async ({
  page,
  server,
  context,
}) => {
  const other = await context.newPage();
  await other.goto(page.url());
  const layer = () => server.get(`${ONE}/layers/10`);

  await page.keyboard.press("p");
  await expect(layerRow(other, 10)).toContainText("Paused");
  await field(page, "Position").fill("200");
  await expect.poll(async () => (await layer()).status.position_s).toBe(200);
  await expect(layerRow(other, 10)).toContainText("−1:40");
  await page.keyboard.press("l");
  await expect(button(other, "Loop")).toHaveAttribute("aria-pressed", "true");
  await field(other, "Volume of layer 10").fill("-12");
  await expect(field(page, "Volume of layer 10")).toHaveValue("-12");
  await field(page, "Master volume").fill("-6");
  await expect.poll(async () => (await server.get(ONE)).volume_db).toBe(-6);
  expect(await layer()).toMatchObject({ volume_db: -12, source: { loop: true }, status: { state: "paused" } });
});

test("the inspector changes a property once it is entered, and shows a refusal beside it", async ({ page, server }) => {
  const opacity = field(page, "Opacity");
  await opacity.fill("7");
  await opacity.press("Enter");
  await expect(opacity).toHaveAccessibleDescription(/0 to 1/);
  await expect(opacity).toHaveValue("1");

  await opacity.fill("0,1");
  await server.fetch("PATCH", `${ONE}/layers/10`, { pan: 0.5 });
  await expect(field(page, "Pan")).toHaveValue("0.5");
  await expect(opacity).toHaveValue("0,1");
  expect(await server.colorAt(0.05, 0.05)).toBe("red");
  await opacity.press("Enter");
  await expect.poll(() => server.colorAt(0.05, 0.05)).toBe("black");
  await expect(opacity).not.toHaveAttribute("aria-invalid");

  await field(page, "Key").selectOption("Luma");
  await field(page, "Low").fill("dark");
  await field(page, "Low").press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "dark" })).toBeVisible();
  expect(await server.get(`${ONE}/layers/10`)).toMatchObject({
    opacity: 0.1,
    pan: 0.5,
    key: { type: "luma", low: 0.1 },
  });

  server.clip("media/blue.mp4", "blue");
  await field(page, "In").fill("30");
  await server.put(`${ONE}/layers/10`, { source: file("blue.mp4") });
  await expect(field(page, "In")).toHaveValue("0");
  await field(page, "Pan").fill("1");
  await field(page, "Pan").blur();
  await expect.poll(() => server.get(`${ONE}/layers/10`)).toMatchObject({ pan: 1, source: { in_s: 0 } });
});

test("a cue keeps what the layer is given while it waits", async ({ page, server }) => {
  await server.put(`${ONE}/layers/10/next`, { source: { type: "bars" }, pan: -1 });
  await expect(button(page, "Take")).toBeEnabled();
  await field(page, "Transition").selectOption("Mix");
  await expect(field(page, "Frames")).toBeVisible();
  await server.fetch("PATCH", `${ONE}/layers/10`, { volume_db: -9 });
  // Neither another layer's fader nor a list with the focus keeps the key from the selected layer.
  await field(page, "Volume of layer 20").click();
  await page.keyboard.press("End");
  await field(page, "Transition").focus();
  await page.keyboard.press("t");
  await expect
    .poll(() => server.get(`${ONE}/layers/10`))
    .toMatchObject({ source: { type: "bars" }, pan: -1, volume_db: -9 });
  expect((await server.get(`${ONE}/layers/20`)).volume_db).toBeLessThan(0);
});

test("Off air takes two presses on one layer, and clears only its source", async ({ page, server }) => {
  await monitorHasOffered(page);
  const sent: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  await button(layerRow(page, 10), "Off air").evaluate(async (it: HTMLElement) => {
    it.click();
    await new Promise(setTimeout);
    it.click();
  });
  await page.keyboard.press("k");
  await expect(button(page, "Select layer 20")).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("Delete");
  await expect(button(layerRow(page, 20), "Press again to confirm")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.waitForTimeout(500);
  await page.keyboard.press("Delete");
  await expect(button(page, "Press again to confirm")).toHaveCount(0);
  expect(sent).toEqual([]);

  await server.fetch("PATCH", `${ONE}/layers/10`, { rect: { width: 0.5 }, key: { type: "luma" } });
  await server.put(`${ONE}/layers/10/next`, { source: file("red.mp4", { in_s: 10, out_s: 70, speed: 2 }), auto: true });
  await expect(layerRow(page, 10)).toContainText("Next");
  await pressTwice(page, button(layerRow(page, 10), "Off air"));
  await expect(layerRow(page, 10)).toContainText("Empty");
  expect(await server.get(`${ONE}/layers/10`)).toMatchObject({
    source: null,
    rect: { width: 0.5 },
    key: { type: "luma" },
    next: { source: { in_s: 10 }, auto: false },
  });
  await button(page, "Select layer 10").click();
  await expect(field(page, "Preview")).toContainText("0:30");
  await pressTwice(page, button(page, "Remove layer 10"));
  await expect(layerRow(page, 10)).toBeHidden();
  expect(Object.keys((await server.get(ONE)).layers)).toEqual(["20"]);
});

test("a request that is copied as curl does the same in a shell", async ({ page, server }) => {
  await button(page, "Add layer…").click();
  await field(page.getByRole("dialog"), "Source").selectOption("Text");
  await field(page.getByRole("dialog"), "Text").fill(`it's "$HOME" \`id\``);
  await button(page, "Copy as curl").click();
  execSync(await clipboard(page), { stdio: "ignore" });
  expect((await server.get(`${ONE}/layers/30/next`)).source.text).toBe(`it's "$HOME" \`id\``);

  await button(page, "Cancel").click();
  await button(page, "Pause").click({ button: "right" });
  await button(page, "Copy as curl").click();
  expect(await clipboard(page)).toBe(`curl -X POST '${server.url}${ONE}/layers/10/pause'`);
});

test("listening plays the channel's sound", async ({ page }) => {
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      document.body.dataset.peak = Math.max(...this.buffer!.getChannelData(1)).toFixed(2);
      start.call(this, when);
    };
  });
  await button(page, "Listen").click();
  // FFmpeg's sine is an eighth of full scale.
  await expect(page.locator("body")).toHaveAttribute("data-peak", /^0\.1[23]$/);
  await button(layerRow(page, 10), "Mute").click();
  await expect(page.locator("body")).toHaveAttribute("data-peak", "0.00");
});

test("an upload replaces a file only when told to", async ({ page, server }) => {
  server.clip("media/spare.mp4", "red", 1);
  await page.getByRole("link", { name: "Media" }).click();
  await page.locator("[type=file]").setInputFiles(server.clip("spare.mp4", "blue", 2));
  await expect(page.getByText("There is already a file of this name.")).toBeVisible();
  expect((await server.get("/v1/media/spare.mp4")).duration_s).toBeCloseTo(1, 0);
  await button(page, "Replace").click();
  await field(page, "Search media").fill("SPA");
  await expect(field(page, "Media files").getByRole("listitem")).toHaveText([/spare.mp4.*0:02/]);

  await field(page, "Search media").fill("");
  await pressTwice(page, button(page, "Delete red.mp4"));
  await expect(page.getByRole("dialog")).toContainText("red.mp4 is in use: channel one needs it for layer 10.");
  await button(page, "Delete anyway").click();
  await expect(button(page, "Delete red.mp4")).toBeHidden();
});
