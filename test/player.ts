/**
 * A scripted stand-in for a model. It plays StatefulPuzzle and ToolDAG-B from the text of one prompt alone, keeps
 * nothing between calls and imports nothing from the product, so it wins only if the prompts suffice.
 */

export function sectionsOf(prompt) {
  const parts = prompt.split(/^## /m).slice(1);
  const entries = parts.map((part) => /^(.*)\n([^]*?)\s*$/.exec(part).slice(1));
  const states = entries.flatMap(([title, body]) =>
    title === 'Observed state' ? stateOf(body) : [],
  );
  const sections = Object.fromEntries(entries);
  if (states.length === 0 || sections['Observed state'].endsWith('[cut]')) return sections;
  // In a chat, a tool's result may hold only the objects that it returned.
  const latest = states.at(-1);
  const objects =
    Object.keys(latest.locations).length > 0
      ? latest.objects
      : Object.assign({}, ...states.map((state) => state.objects));
  return { ...sections, 'Observed state': JSON.stringify({ ...latest, objects }) };
}

function stateOf(text) {
  const empty = { objects: {}, locations: {}, relations: [], inventory: [], open_subgoals: [] };
  try {
    return { ...empty, ...JSON.parse(text) };
  } catch {
    return empty;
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
  if (seen.objects.sg_0 || seen.objects.goal) return seen;
  if (!sections.Briefing) return before;

  const here = roomOf(sections.Observation);
  const notes = new Set([...(before.notes ?? []), `visited(${here})`]);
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
    notes: [...notes],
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
  if (belief.objects.goal) return bind(belief);
  if (!sections.Briefing) return 'noop';
  const blocked = belief.blocked_dependencies ?? [];
  const lid = /container_closed, missing (\w+)\)\.?$/.exec(sections['Recent actions'] ?? '');
  if (lid) return `open(${lid[1]})`;
  const ready = belief.open_subgoals.find(
    (id) => !blocked.some(({ action }) => action.includes(`(${id})`)),
  );
  if (ready) return `finish_subgoal(${ready})`;

  const notes = belief.notes ?? [];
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

/** The part of `a` that `b` lacks. An id that `b` has lost altogether is marked with `lost`. */
function lacking(a, b, lost) {
  if (b === undefined) return lost(a);
  if (Array.isArray(a)) {
    const members = a.filter(
      (member) => !b.some((other) => JSON.stringify(other) === JSON.stringify(member)),
    );
    return members.length > 0 ? members : undefined;
  }
  if (typeof a !== 'object') return a === b ? undefined : lost(a, true);
  const entries = Object.entries(a)
    .map(([key, value]) => [key, lacking(value, b[key], lost)])
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function delta(sections) {
  const [before, after] = [stateOf(sections['Previous belief']), update(sections)];
  return {
    changed: lacking(after, before, (value) => value) ?? {},
    removed: lacking(before, after, (_, isOverwritten) => (isOverwritten ? undefined : null)) ?? {},
  };
}

/** ToolDAG-B: works back from the goal to the first call whose inputs exist. */
function bind({ objects }, consumer = 'goal') {
  const names = [];
  for (let slot = 1; objects[consumer].props[`in_${slot}`]; slot++) {
    const [type, producer] = objects[consumer].props[`in_${slot}`].split(' from ');
    const name = Object.keys(objects).find(
      (id) => objects[id].props.data_type === type && objects[id].props.producer === producer,
    );
    if (!name) return bind({ objects }, producer);
    names.push(name);
  }
  return consumer === 'goal' ? `finish(${names})` : `call(${consumer},${names})`;
}

/** The reply to a prompt, in the form that its own last section asks for. With `tools`, a tool call. */
export function play(prompt, tools = undefined) {
  const sections = sectionsOf(prompt);
  const job = sections['Your job'] ?? '';
  if (tools) {
    const [, name, first, rest] = /(\w+)\(?(\w*),?([^)]*)/.exec(
      plan({ ...sections, Belief: sections['Observed state'] }),
    );
    const args = tools[name].map((argument, index) => [argument, index === 0 ? first : rest]);
    // Backwards, since nothing obliges a model to keep the order.
    return { toolCall: { name, arguments: JSON.stringify(Object.fromEntries(args.reverse())) } };
  }
  if (job.includes('"full_world_state"'))
    return JSON.stringify({ full_world_state: update(sections) });
  if (job.includes('"changed"')) return JSON.stringify(delta(sections));
  if (job.includes('"summary"'))
    return JSON.stringify({ summary: JSON.stringify(update(sections)) });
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
