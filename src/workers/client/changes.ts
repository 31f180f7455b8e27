import { openChannel } from '../protocol';

export const channel = openChannel();

/** Gets the run that changed, or nothing when any might have. */
type Listener = (run?: string) => void;
const listeners = new Set<Listener>();

export function onChange(listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function notifyHere(run?: string): void {
  for (const listener of [...listeners]) listener(run);
}

export function notifyEverywhere(run?: string): void {
  notifyHere(run);
  channel.send({ type: 'changed', run });
}

/** Tells every tab. It does so after a refusal too, which may mean that this one is behind. */
export function announced<T>(change: Promise<T>): Promise<T> {
  return change.finally(() => notifyEverywhere());
}

/** The same change, which now tells every tab. */
export function announcing<Args extends unknown[], T>(
  change: (...args: Args) => Promise<T>,
): (...args: Args) => Promise<T> {
  return (...args) => announced(change(...args));
}

/** Resolves at the run's next change, or after `ms` in case that was missed. */
export function nextChange(id: string, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      stopListening();
      clearTimeout(timer);
      resolve();
    };
    const stopListening = onChange((run = id) => run === id && finish());
    const timer = setTimeout(finish, ms);
  });
}

channel.listen((signal) => signal.type === 'changed' && notifyHere(signal.run));

const retryListeners = new Set<(run: string, message: string) => void>();
channel.listen((signal) => {
  if (signal.type === 'retrying')
    for (const listener of retryListeners) listener(signal.run, signal.message);
});

export function onRetry(listener: (run: string, message: string) => void): () => void {
  retryListeners.add(listener);
  return () => retryListeners.delete(listener);
}
