/**
 * A scripted stand-in for a model. It plays StatefulPuzzle from the text of one prompt alone, keeps
 * nothing between calls and imports nothing from the product, so it wins only if the prompts suffice.
 */

function sectionsOf(prompt) {
  const parts = prompt.split(/^## /m).slice(1);
  return Object.fromEntries(parts.map((part) => /^(.*)\n([^]*?)\s*$/.exec(part).slice(1)));
}

function stateOf(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {
      objects: {},
      locations: {},
      relations: [],
      inventory: [],
      open_subgoals: [],
      beliefs: [],
    };
  }
}

const listsOf = (briefing, prefix) =>
  Object.fromEntries(
    [...briefing.matchAll(new RegExp(`^- (${prefix}\\d+): (.*)$`, 'gm'))].map(([, id, list]) => [
      id,
      list.split(', '),
    ]),
  );
const roomOf = (observation) => /^In (\w+)/.exec(observation)[1];

function update(sections) {
  const [before, seen] = [
    stateOf(sections['Previous belief']),
    stateOf(sections['Observed state']),
  ];
  if (seen.objects.sg_0) return seen;

  const here = roomOf(sections.Observation);
  const notes = new Set([...before.beliefs.map(({ prop }) => prop), `visited(${here})`]);
  const missed = /^take\((\w+)\) failed \(wrong_room/.exec(sections['Last action'] ?? '');
  if (missed) notes.add(`${missed[1]} is not in ${here}`);
  const objects = { ...before.objects, ...seen.objects };
  const holds = (condition) => {
    const [, kind, id] = /(\w+)\((\w+)\)/.exec(condition);
    const props = objects[id]?.props;
    return {
      hold: seen.inventory.includes(id),
      visited: notes.has(condition),
      open: props?.open,
      switch_on: props?.on,
    }[kind];
  };
  const needs = listsOf(sections.Briefing, 'sg_');
  return {
    ...seen,
    objects,
    beliefs: [...notes].map((prop) => ({ prop, confidence: 1 })),
    blocked_dependencies: seen.open_subgoals
      .map((id) => ({
        action: `finish_subgoal(${id})`,
        missing: needs[id].filter((condition) => !holds(condition)),
      }))
      .filter(({ missing }) => missing.length > 0),
  };
}

function plan(sections) {
  const belief = stateOf(sections.Belief);
  const blocked = belief.blocked_dependencies ?? [];
  const lid = /container_closed, missing (\w+)\)$/.exec(sections['Recent actions'] ?? '');
  if (lid) return `open(${lid[1]})`;
  const ready = belief.open_subgoals.find(
    (id) => !blocked.some(({ action }) => action.includes(`(${id})`)),
  );
  if (ready) return `finish_subgoal(${ready})`;

  const notes = belief.beliefs.map(({ prop }) => prop);
  const placeOf = (id) => belief.objects[id]?.props.location;
  const errandIn = (room, condition) => {
    const [, kind, id] = /(\w+)\((\w+)\)/.exec(condition);
    if (kind === 'visited') return id === room && 'arrive';
    const act = `${{ hold: 'take', open: 'open', switch_on: 'activate' }[kind]}(${id})`;
    const holder = placeOf(id);
    if (holder === room) return act;
    if (holder)
      return (
        placeOf(holder) === room && (belief.objects[holder].props.open ? act : `open(${holder})`)
      );
    if (!notes.includes(`visited(${room})`)) return 'arrive';
    const hasContainer = Object.keys(belief.objects).some(
      (other) => other.startsWith('ctr') && placeOf(other) === room,
    );
    return kind === 'hold' && hasContainer && !notes.includes(`${id} is not in ${room}`) && act;
  };

  const map = listsOf(sections.Briefing, 'room_');
  const firstMoves = new Map([[roomOf(sections.Observation), null]]);
  for (const [room, move] of firstMoves) {
    const errand = blocked
      .flatMap(({ missing }) => missing)
      .map((condition) => errandIn(room, condition))
      .find(Boolean);
    if (errand) return move ?? errand;
    for (const next of map[room])
      if (!firstMoves.has(next)) firstMoves.set(next, move ?? `go(${next})`);
  }
  return 'noop';
}

/** The reply to a prompt, in the form that its own last section asks for. */
export function play(prompt) {
  const sections = sectionsOf(prompt);
  const job = sections['Your job'] ?? '';
  if (job.includes('"full_world_state"'))
    return JSON.stringify({ full_world_state: update(sections) });
  if (job.includes('"next_action"')) {
    return JSON.stringify({
      next_action: plan(sections),
      required_preconditions: [],
      expected_effects: [],
      confidence: 0.9,
    });
  }
  return job.includes('"self_check_valid"')
    ? '{"self_check_valid":true,"missing_preconditions":[]}'
    : 'OK';
}
