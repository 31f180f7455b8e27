import { createContext } from 'svelte';
import type { ExportChoice } from '../../studies/study';

/** Exporting a figure needs every study's screens, so the Run screen lends it to them. */
export const [getFigureExport, setFigureExport] =
  createContext<(format: 'svg' | 'png', choice: ExportChoice) => Promise<File>>();
