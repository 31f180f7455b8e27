import { expect, test } from 'vitest';
import { faultsIn, withFormLabels } from './field-names';

test('an error is split at its paths, and nowhere else', () => {
  expect(faultsIn('sc[0]: Too small; try 5; arms[1].agent.model.id: Needed')).toEqual([
    { path: 'sc[0]', text: 'Too small; try 5' },
    { path: 'arms[1].agent.model.id', text: 'Needed' },
  ]);
  expect(faultsIn('The disk is full: free some')).toEqual([
    { text: 'The disk is full: free some' },
  ]);
});

test('paths give way to the labels of the forms', () => {
  expect(withFormLabels('pilot.sc: Too big; arms[1].agent.capacity: Too small; sc[2]: No')).toBe(
    'Go or no-go at SC: Too big; Capacity of arm 2: Too small; Things to track: No',
  );
});
