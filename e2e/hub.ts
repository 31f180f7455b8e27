import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { MODEL_FILES, MODEL_URL } from '../src/workers/embedder/model';
import { listen } from '../test/listen';

const FOLDER = '.cache/models';

async function modelFile({ path, sha256 }) {
  const kept = await readFile(`${FOLDER}/${sha256}`).catch(() => null);
  if (kept) return kept;
  const response = await fetch(`${MODEL_URL}/${path}`, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`${path}: status ${response.status}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  // Tests run side by side, and none may read half a file.
  const partial = `${FOLDER}/${randomUUID()}`;
  await mkdir(FOLDER, { recursive: true });
  await writeFile(partial, bytes);
  await rename(partial, `${FOLDER}/${sha256}`);
  return bytes;
}

/** The real model's files by URL, fetched once into a local folder. */
export async function fetchModel() {
  const files = new Map();
  for (const file of Object.values(MODEL_FILES))
    files.set(`${MODEL_URL}/${file.path}`, await modelFile(file));
  return files;
}

/** Serves the files, since handing megabytes to the browser through a route takes seconds. */
export function serveModel(files) {
  return listen((request, response) => {
    response.writeHead(200, { 'access-control-allow-origin': '*' });
    response.end(files.get(decodeURIComponent(request.url.slice(1))));
  });
}

/** Answers the browser's requests to the hub with `answer(url)`, and lists them. */
export async function routeHub(context, answer) {
  const requested = [];
  await context.route(`${new URL(MODEL_URL).origin}/**`, (route) => {
    requested.push(route.request().url());
    const headers = { 'access-control-allow-origin': '*' };
    return route.fulfill({ headers, ...answer(route.request().url()) });
  });
  return requested;
}
