import { type Locator, type Page, test as base, expect } from "@playwright/test";
import axe from "axe-core";

import { Server, colorName } from "./server";

export { expect };

/** Every test also fails on an uncaught error, a breach of the page's policy, or a request to another host. */
export const test = base.extend<{ server: Server }>({
  server: async ({ context }, use) => {
    const [server, faults] = [new Server(), [] as string[]];
    await server.start();
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on(
      "console",
      (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
    );
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(server.publicUrl ?? server.url) || faults.push(request.url()),
    );
    await use(server);
    await server.remove();
    expect(faults).toEqual([]);
  },
});

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });
export const field = (within: Page | Locator, name: string) => within.getByLabel(name, { exact: true });
export const layerRow = (page: Page, number: number) => page.getByRole("listitem", { name: `Layer ${number}` });
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

/** The program monitor posts an offer of its own soon after it shows, which a test that counts requests must wait for. */
export const monitorHasOffered = (page: Page) =>
  page.waitForFunction(() => performance.getEntriesByType("resource").some(({ name }) => name.includes("/whep")));

export async function pressTwice(page: Page, control: Locator) {
  await control.click();
  // A quicker second press counts as a double click.
  await page.waitForTimeout(500);
  await button(page, "Press again to confirm").click();
}

export async function seriousFaults(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** At the middle of a picture in the page. */
export async function colorShown(page: Page, label: string) {
  const rgb = await page
    .getByLabel(label)
    .and(page.locator("canvas, video"))
    .evaluate((canvas: HTMLCanvasElement) => {
      const copy = new OffscreenCanvas(3, 3).getContext("2d")!;
      copy.drawImage(canvas, 0, 0, 3, 3);
      return [...copy.getImageData(1, 1, 1, 1).data.slice(0, 3)];
    });
  return colorName(rgb.map((level) => level / 255));
}

/** In fractions of an element. */
export async function dragWithin(element: Locator, from: number[], to: number[]) {
  const [{ x, y, width, height }, { mouse }] = [(await element.boundingBox())!, element.page()];
  await mouse.move(x + from[0] * width, y + from[1] * height);
  await mouse.down();
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 5 });
  await mouse.up();
}

/** Of times in ms. */
export function spread(values: number[]) {
  const at = (share: number) => Math.round(values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]);
  return `median ${at(0.5)} ms, 95 % ${at(0.95)} ms, worst ${at(1)} ms`;
}
