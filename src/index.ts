// The package's public surface. Whatever is exported here must keep working in every later release.
export * from "./planners/index.ts";
export { type MountedProfiler, mountProfiler, type ProfilerOptions } from "./overlay/mount.ts";
