import type { Project } from "./language";

/** Works something out once for each view of the project, which lasts for one analysis. */
export function perProject<T>(compute: (key: string, project: Project) => T): (key: string, project: Project) => T {
  const caches = new WeakMap<Project, Map<string, T>>();
  return (key, project) => {
    const cache = caches.get(project) ?? new Map<string, T>();
    if (cache.size === 0) caches.set(project, cache);
    if (!cache.has(key)) cache.set(key, compute(key, project));
    return cache.get(key) as T;
  };
}
