export { runWaveJob as default } from "../../experiments/waves/trials.ts";
