/** A count with its noun: "1 episode", "1,200 episodes". */
export function counted(size: number, noun: string): string {
  return `${size.toLocaleString('en')} ${noun}${size === 1 ? '' : 's'}`;
}
