import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { createSecureServer } from 'node:http2';

/** Browsers speak HTTP/2 only over TLS, so this makes a throwaway certificate with OpenSSL. */
export async function listenSecurely(handler) {
  const pem = execSync(
    'openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout - -out -',
    { stdio: 'pipe' },
  );
  const server = createSecureServer({ key: pem, cert: pem }, handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `https://127.0.0.1:${server.address().port}`,
    close: () => void server.unref(),
  };
}
