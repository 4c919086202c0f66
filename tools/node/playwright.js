// The pages' tests lie outside this folder, where Node would not find its packages.
export { chromium } from "playwright-core";
// Later versions send a command that Firefox ESR does not know.
export { firefox } from "playwright-for-firefox";
