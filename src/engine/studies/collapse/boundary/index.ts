export { fitSurface } from './fit';
export { Search } from './search';
export type { Domain, Load, Surface, Trials } from './types';
export { Climb } from './climb';
