// @ts-check
// Names what this browser lacks. It stands outside the bundle, which such a browser may not even parse.
(function () {
  /** @typedef {[name: string, probe: () => unknown]} Feature */

  /** @type {Feature[]} */
  const TO_RUN = [
    ['Web Workers', () => Worker],
    ['Web Locks', () => navigator.locks],
    ['site storage', () => indexedDB && sessionStorage],
    ['BroadcastChannel', () => BroadcastChannel],
    ['compression streams', () => DecompressionStream && new CompressionStream('deflate-raw')],
    ['Web Crypto', () => crypto.randomUUID() && crypto.subtle],
    ['AbortSignal.timeout', () => AbortSignal.timeout],
    ['structuredClone', () => structuredClone],
    ['URL.canParse', () => URL.canParse],
    ['JavaScript of 2023', () => [].toSorted],
  ];
  /** @type {Feature[]} */
  const TO_DRAW = [
    ['CSS light-dark()', () => CSS.supports('color', 'light-dark(red, red)')],
    ['CSS :has()', () => CSS.supports('selector(:has(a))')],
    ['popovers', () => HTMLElement.prototype.showPopover],
  ];
  const REMEDY = 'Use a current Chrome, Edge, Firefox or Safari';

  /** @type {(features: Feature[]) => string} */
  const missing = (features) =>
    features
      .filter(([, probe]) => {
        try {
          return !probe();
        } catch {
          return true;
        }
      })
      .map(([name]) => name)
      .join(', ');

  /** @type {(id: string, text: string) => void} */
  const say = (id, text) => {
    const notice = document.body.appendChild(document.createElement('p'));
    Object.assign(notice, { id, className: 'support', textContent: text });
    notice.setAttribute('role', 'alert');
  };

  const [toRun, toDraw] = [missing(TO_RUN), missing(TO_DRAW)];
  if (!isSecureContext)
    say(
      'unsupported',
      'Faultline cannot run at this address. Open it over HTTPS or from localhost, since browsers allow its locks nowhere else.',
    );
  else if (toRun)
    say(
      'unsupported',
      `Faultline cannot run in this browser, which lacks or blocks: ${toRun}. ${REMEDY}, and allow this site to store data.`,
    );
  else if (toDraw)
    say(
      'degraded',
      `Some screens will look wrong, since this browser lacks: ${toDraw}. ${REMEDY}.`,
    );
})();
