// The Switcher and Replay views.

import { button, colorShown, dragWithin, expect, field, seriousFaults, test } from "./fixtures";
import { FORMAT, ONE } from "./server";

const color = (color: string) => ({ source: { type: "color", color } });

test("a scene is saved, arranged off air and taken", async ({ page, server }) => {
  const inset = { ...color("#0000ff"), rect: { x: 0.1, y: 0.1, width: 0.3, height: 0.3 } };
  await server.channel({
    layers: { 10: color("#ff0000") },
    scenes: { box: { layers: { 10: color("#00ff00"), 20: inset } } },
  });
  await page.goto(`${server.url}/#/channels/one/switcher`);
  await button(page, "Save from air…").click();
  await field(page, "Name").fill("wide");
  await button(page, "Save scene").click();
  await button(field(page, "Program row"), "wide").click();
  await expect(button(field(page, "Program row"), "wide")).toHaveAttribute("aria-pressed", "true");

  await page.keyboard.press("d");
  await expect.poll(() => colorShown(page, "The scene in preview")).toBe("green");
  await page.keyboard.press("a");
  await dragWithin(field(page, "Preview").locator(".frame"), [0.25, 0.25], [0.5, 0.5]);
  await expect.poll(() => colorShown(page, "The scene in preview")).toBe("blue");
  expect(await server.colorAt(0.5, 0.5)).toBe("red");
  expect(await seriousFaults(page)).toEqual([]);

  await field(page, "Transition").selectOption("move");
  await page.keyboard.press("t");
  await expect.poll(() => server.colorAt(0.5, 0.5)).toBe("blue");
  await expect(button(field(page, "Preview row"), "wide")).toHaveAttribute("aria-pressed", "true");
});

test("a replay is marked, played, slowed, stepped and ended from the keyboard", async ({ page, server }) => {
  await server.channel({ clock: "manual", layers: { 10: color("#ff0000") } });
  for (const [name, shade] of Object.entries({ left: "#00ff00", right: "#0000ff" })) {
    const camera = { layers: { 1: color(shade) }, outputs: { kept: { type: "replay" } } };
    await server.put(`/v1/channels/${name}`, {
      format: FORMAT,
      clock: "manual",
      epoch: "2027-01-01T12:00:00Z",
      ...camera,
    });
    await server.fetch("POST", `/v1/channels/${name}/step`, { frames: 175 });
  }
  const onAir = () =>
    expect.poll(() => server.fetch("POST", `${ONE}/step`, { frames: 1 }).then(() => server.colorAt(0.5, 0.5)));
  await page.goto(`${server.url}/#/channels/one/replay`);
  await expect(field(page, "Camera")).toContainText("0:07 kept");

  await page.keyboard.press("m");
  await expect(field(page, "Highlights")).toContainText("6.0 s");
  await page.keyboard.press("p");
  await expect(button(page, "Pause")).toBeEnabled();
  await onAir().toBe("green");
  await page.keyboard.press("x");
  await onAir().toBe("blue");
  await page.keyboard.press("w");
  await expect.poll(async () => (await server.get(`${ONE}/layers/20`)).source.speed).toBe(0.5);
  await page.keyboard.press(".");
  await expect(button(page, "Resume")).toBeVisible();
  expect(await seriousFaults(page)).toEqual([]);
  await page.keyboard.press("t");
  await onAir().toBe("red");

  await button(page, "Export…").click();
  await button(page, "Export").click();
  await expect.poll(() => server.get("/v1/recordings")).toMatchObject([{ path: "one-highlight-1.mp4" }]);
});
