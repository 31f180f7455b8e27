import { flushSync, hasContext, mount, unmount, type Component } from 'svelte';

/** In pixels, of every exported figure and report. */
export const PAGE_WIDTH = 700;

const PRINTED = Symbol();

/** Whether the calling component is being drawn for a file, where no script answers a click. */
export function isPrinted(): boolean {
  return hasContext(PRINTED);
}

/** A component with its props, ready to mount. */
export type Drawable = (target: HTMLElement) => Record<string, unknown>;

export function drawable<Props extends Record<string, unknown>>(
  component: Component<Props>,
  props: Props,
): Drawable {
  return (target) => mount(component, { target, props, context: new Map([[PRINTED, true]]) });
}

/** Renders out of sight, light and at a fixed width, for as long as `read` takes. */
export function offscreen<T>(draw: Drawable, width: number, read: (element: HTMLElement) => T): T {
  const target = document.body.appendChild(document.createElement('div'));
  Object.assign(target.style, {
    position: 'fixed',
    left: '-200vw',
    width: `${width}px`,
    colorScheme: 'light',
    color: 'var(--ink)',
  });
  const instance = draw(target);
  try {
    flushSync();
    return read(target);
  } finally {
    void unmount(instance);
    target.remove();
  }
}
