export { runViralJob as default } from "../../experiments/viral/trials.ts";
