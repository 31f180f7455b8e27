import { expect, test } from 'vitest';
import { PRESETS } from '../../../../engine/studies/presets';
import { parseSpec } from '../../../../engine/studies/schema/spec';
import { draftOfSpec, specOfDraft } from './draft';

test.each(PRESETS.filter(({ spec }) => spec.study === 'memory'))(
  'the form gives back $id as it is',
  (preset) => {
    const spec = parseSpec(preset.spec);
    expect(specOfDraft(draftOfSpec(spec))).toEqual(spec);
  },
);
