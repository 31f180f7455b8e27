import { flushSync, mount, unmount, type Component } from 'svelte';

/** Renders a component out of sight, light and at a fixed width, for as long as `read` takes. */
export function offscreen<Props extends Record<string, unknown>, T>(
  component: Component<Props>,
  props: Props,
  width: number,
  read: (element: HTMLElement) => T,
): T {
  const target = document.body.appendChild(document.createElement('div'));
  Object.assign(target.style, {
    position: 'fixed',
    left: '-200vw',
    width: `${width}px`,
    colorScheme: 'light',
    color: 'var(--ink)',
  });
  const instance = mount(component, { target, props });
  try {
    flushSync();
    return read(target);
  } finally {
    void unmount(instance);
    target.remove();
  }
}
