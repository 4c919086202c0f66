// The pages' tests lie outside this folder, where Node would not find its packages.
export { chromium, firefox } from "playwright-core";
