import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible, buildSite, openPage } from "./harness.js";

const SCREENS = {
  "a light desktop": { colorScheme: "light", viewport: { width: 1280, height: 800 } },
  "a dark phone": { colorScheme: "dark", viewport: { width: 320, height: 640 } },
};

for (const sample of ["samples/book", "samples/classic-games.pgn", "samples/exercises.md"]) {
  for (const [screen, options] of Object.entries(SCREENS)) {
    test(`every page of ${sample} passes axe-core and fits ${screen}`, async () => {
      const site = buildSite(sample);
      const names = readdirSync(site).filter((name) => name.endsWith(".html"));
      assert.ok(names.length > 1);
      for (const name of names) {
        const page = await openPage(site, name, options);
        await assertAccessible(page);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
        await page.close();
      }
    });
  }
}

test("without scripts the book has the same text and no dead buttons", async () => {
  const site = buildSite("samples/book");
  const plain = await openPage(site, "02-classic-games.html", { javaScriptEnabled: false });
  const scripted = await openPage(site, "02-classic-games.html");
  const text = (page) => page.locator("main :is(p, li, pre)").allTextContents();
  assert.deepEqual(await text(plain), await text(scripted));
  assert.equal(await plain.getByRole("button").count(), 0);
});
