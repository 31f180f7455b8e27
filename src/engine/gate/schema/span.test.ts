import { expect, test } from 'vitest';
import { spanOf } from './span';

test.each([
  ['123', 'Not 1234 or 0123 or 1,123, but «123».'],
  ['inv-12', 'INV-123 follows «INV-12».'],
  ['#W55', 'W551 and «w55»'],
  ['1200.5', 'İstanbul, 11,200.50 or «1,200.50», all told'],
  ['102', 'Close 101,«102»,103.'],
  ['ORD-1001', '请取消订单«ＯＲＤ-1001»吧'],
  ['DE89370400440532013000', 'An «DE89 3704 0044 0532 0130 00».'],
  ['/src/a', '/src/a/b and «/src/a»'],
  ['/home/dev/src/a.py', 'Found src/a.pyc and «src/a.py»'],
  ['C:\\a\\b.txt', '{"path": "«C:\\\\a\\\\b.txt»"}'],
  ['the start of a long te', 'See «the start of a long te»xt.'],
])('%s is marked where it stands whole', (value, marked) => {
  const body = marked.replace(/[«»]/g, '');
  expect(spanOf(value, body)).toEqual([marked.indexOf('«'), marked.indexOf('»') - 1]);
});

test('a value that is only part of another is not marked', () => {
  expect(spanOf('123', 'Order 1234')).toBeUndefined();
});
