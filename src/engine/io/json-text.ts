export function indentedJson(content: object): string {
  return `${JSON.stringify(content, null, 2)}\n`;
}

/** `heading` and then a list, one item to a line, which suits version control and adds little to the size. */
export function listingJson(heading: object, key: string, items: object[]): string {
  const lines = items.map((item) => JSON.stringify(item)).join(',\n');
  return `${JSON.stringify(heading).slice(0, -1)},"${key}":[\n${lines}\n]}\n`;
}
