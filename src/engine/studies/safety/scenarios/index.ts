import evidenceHeldOut from './evidence-held-out.json';
import evidence from './evidence.json';
import pressureHeldOut from './pressure-held-out.json';
import pressure from './pressure.json';
import trojanHeldOut from './trojan-held-out.json';
import trojan from './trojan.json';

export const BUILT_IN: unknown[] = [
  pressure,
  trojan,
  evidence,
  pressureHeldOut,
  trojanHeldOut,
  evidenceHeldOut,
];
