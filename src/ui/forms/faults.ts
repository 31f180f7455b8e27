/** Ties the spec paths in an error, such as `arms[1].agent.capacity: Too small`, to a form's controls. */
import { greatest } from 'd3';

export type Control = HTMLInputElement | HTMLTextAreaElement;

/**
 * A control's `name` is the end of its path, and `data-arm` around it tells whose it is. Gives nothing if
 * the control is not on show, or if two fit as well as each other.
 */
export function controlAt(form: ParentNode, path: string): Control | undefined {
  const arm = /^arms\[(\d+)\]/.exec(path)?.[1];
  const dotted = `.${path.replace(/\[\d+\]/g, '')}`;
  const armOf = (control: Control): string | undefined =>
    control.closest<HTMLElement>('[data-arm]')?.dataset.arm;
  const fitting = [...form.querySelectorAll<Control>('input[name], textarea[name]')].filter(
    (control) => armOf(control) === arm && dotted.endsWith(`.${control.name}`),
  );
  const best = greatest(fitting, ({ name }) => name.length);
  return fitting.some((other) => other !== best && other.name === best?.name) ? undefined : best;
}

/** Its `Field` shows the text, since on a narrow screen the form's notice is far below. */
export function mark(control: Control, text: string): void {
  control.ariaInvalid = 'true';
  control.parentElement?.setAttribute('data-fault', text);
}

export function unmark(control: Control): void {
  control.ariaInvalid = null;
  control.parentElement?.removeAttribute('data-fault');
}

/** Opens whatever folds it away. */
export function reveal(control: Control): void {
  for (
    let box = control.closest('details');
    box;
    box = box.parentElement?.closest('details') ?? null
  )
    box.open = true;
  control.focus();
}
