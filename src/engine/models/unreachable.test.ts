import { expect, test } from 'vitest';
import { adviceOnUnreachable } from './unreachable';

const AGENTS = {
  Safari: 'Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15',
  'Chrome on iOS': 'Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 CriOS/130.0 Safari/604.1',
  Chrome: 'Mozilla/5.0 (Macintosh) AppleWebKit/537.36 Chrome/130.0.0.0 Safari/537.36',
  Firefox: 'Mozilla/5.0 (X11; rv:140.0) Gecko/20100101 Firefox/140.0',
};
const HOSTED = 'https://lab.example';
const BLAMES_CORS = /^\S+ is down.*OLLAMA_ORIGINS/;

test.each([
  ['Safari', HOSTED, 'http://localhost:11434', /^Safari(?!.*CORS).*use Chrome or Firefox/],
  ['Chrome on iOS', HOSTED, 'http://gpu.example', /^Safari(?!.*(CORS|Firefox))/],
  ['Safari', 'http://127.0.0.1:4747', 'http://localhost:11434', BLAMES_CORS],
  ['Safari', HOSTED, 'https://gpu.example', BLAMES_CORS],
  ['Chrome', HOSTED, 'http://127.0.0.1:11434', BLAMES_CORS],
  ['Firefox', HOSTED, 'http://[::1]:11434', BLAMES_CORS],
  ['Firefox', HOSTED, 'http://localhost.example', /^Most browsers.*behind HTTPS/],
])('the advice when %s at %s cannot reach %s', (browser, origin, baseUrl, advice) => {
  const network = { isBrowser: true, page: { origin, userAgent: AGENTS[browser] } };
  expect(adviceOnUnreachable({ provider: 'ollama', baseUrl }, network)).toMatch(advice);
});
