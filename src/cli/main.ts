#!/usr/bin/env node
import { runProgram } from "./program.ts";
import { handleStreamErrors } from "./io/terminal.ts";

handleStreamErrors();
await runProgram(process.argv.slice(2));
