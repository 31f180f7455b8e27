import type { ASTNode } from '@marcbachmann/cel-js';

const LOOPS = ['all', 'exists', 'exists_one', 'filter', 'map'];

export function* nodesIn(part: unknown): Generator<ASTNode> {
  if (Array.isArray(part)) for (const inner of part) yield* nodesIn(inner);
  else if (typeof part === 'object' && part !== null && 'op' in part) {
    yield part as ASTNode;
    yield* nodesIn((part as ASTNode).args);
  }
}

/** The same expression, with a charge on all that can loop or grow, and with RE2 for patterns. */
export function withMeters(node: ASTNode): string {
  const whole = (inner: ASTNode): string => `WHOLE(${withMeters(inner)})`;
  const list = (nodes: ASTNode[], print = withMeters): string => nodes.map(print).join(', ');
  switch (node.op) {
    case 'value':
      return node.input.slice(node.start, node.end);
    case 'id':
      return node.args;
    case '.':
    case '.?':
      return `(${withMeters(node.args[0])})${node.op}${node.args[1]}`;
    case '[]':
    case '[?]':
      return `(${withMeters(node.args[0])})${node.op.slice(0, -1)}${withMeters(node.args[1])}]`;
    case '!_':
    case '-_':
      return `${node.op[0]}(${withMeters(node.args)})`;
    case 'list':
      return `[${list(node.args)}]`;
    case 'map':
      return `{${node.args.map((entry) => entry.map(withMeters).join(': ')).join(', ')}}`;
    case '?:':
      return `(${withMeters(node.args[0])} ? ${node.args.slice(1).map(withMeters).join(' : ')})`;
    case 'call': {
      const [name, given] = node.args;
      const [first] = given;
      if (name === 'has' && first?.op === '.')
        return `("${first.args[1]}" in ${withMeters(first.args[0])})`;
      return `${name === 'timestamp' ? 'TIME' : name}(${list(given, name === 'size' ? withMeters : whole)})`;
    }
    case 'rcall': {
      const [name, receiver, given] = node.args;
      if (name === 'bind') return `cel.bind(${list(given)})`;
      if (name === 'matches' || (name === 'join' && given[0]))
        return `${name.toUpperCase()}(${list([receiver, ...given], whole)})`;
      const cost = Math.ceil([...nodesIn(given)].length / 10);
      return LOOPS.includes(name)
        ? `EACH(${withMeters(receiver)}, ${cost}).${name}(${list(given)})`
        : `${whole(receiver)}.${name}(${list(given, whole)})`;
    }
    default:
      return `(${node.args.map(['+', '==', '!=', 'in'].includes(node.op) ? whole : withMeters).join(` ${node.op} `)})`;
  }
}
