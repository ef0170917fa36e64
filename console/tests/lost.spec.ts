// While the server is away, and after.

import { button, dragWithin, expect, field, test } from "./fixtures";
import { ONE } from "./server";

test("nothing is taken while the server stops, and the dialog, the text and the focus are kept", async ({
  page,
  server,
}) => {
  const rect = { x: 0.25, y: 0.25, width: 0.5, height: 0.5 };
  await server.channel({ layers: { 10: { source: { type: "bars" }, rect } } });
  await server.put(`${ONE}/layers/10/next`, { source: { type: "color", color: "#ff0000" } });
  const changes: string[] = [];
  page.on("request", (request) => {
    if (request.method() !== "GET" && !request.url().includes("/whep")) changes.push(request.url());
  });
  const banner = page.getByText("What you see is from before then");
  const whileStopping = async (act: () => Promise<unknown>) => {
    await page.route("**/v1/**", (route) => route.fulfill({ status: 503, json: { detail: "stopping" } }));
    await expect(banner).toBeVisible();
    await act();
    await page.unrouteAll();
    await expect(banner).toBeHidden();
  };
  await page.goto(`${server.url}/#/channels/one/live`);
  await button(page, "Arrange").click();

  await field(page, "Opacity").fill("0.");
  await whileStopping(async () => {
    await page.keyboard.type("2t");
    await dragWithin(page.locator(".stage"), [0.5, 0.5], [0.7, 0.7]);
  });
  await page.keyboard.type("5t");
  await expect(field(page, "Opacity")).toHaveValue("0.5t");
  await page.keyboard.press("Escape");

  await button(page, "Edit cue…").click();
  await field(page.getByRole("dialog"), "Color").fill("#00");
  await whileStopping(() => page.keyboard.press("Enter"));
  await page.keyboard.type("ff00");
  await expect(field(page.getByRole("dialog"), "Color")).toHaveValue("#00ff00");
  await button(page, "Cancel").click();

  // Nor is a key a shortcut when its field has gone with its source.
  await server.put(`${ONE}/layers/10`, { source: { type: "text" } });
  await server.put(`${ONE}/layers/10/next`, { source: { type: "bars" } });
  await field(page, "Text").fill("La");
  await server.fetch("PATCH", `${ONE}/layers/10`, { source: { type: "bars" } });
  await expect(field(page, "Text")).toBeHidden();
  await page.keyboard.type("test");
  await button(page, "Mute").click();
  await expect.poll(() => changes).toEqual([`${server.url}${ONE}/layers/10`]);
});
