import evidence from './evidence.json';
import pressure from './pressure.json';
import trojan from './trojan.json';

export const BUILT_IN: unknown[] = [pressure, trojan, evidence];
