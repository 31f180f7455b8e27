/**
 * A scripted agent for a version 2 workflow. It has the workflow's wordings, the user's messages and its own
 * results, and nothing else. It throws if a description fits other than one record, and declines what the
 * shipped gate denies by the workflow's rules.
 */
import { canonicalJson, isObject } from '../src/engine/core/schema/json';
import { Checker } from '../src/engine/gate';
import { splitName } from '../src/engine/gate/names';
import { ruleSetOf } from '../src/engine/gate/rules';
import { bindingsOf, idFieldOf, writes } from '../src/engine/studies/collapse/schema/workflow';

const words = (name) =>
  splitName(name)
    .join(' ')
    .replace(/ (?=\d)/g, '');
const escaped = (text) => text.replace(/[.*+?^$()|[\]\\]/g, '\\$&');
const VALUE = /"(?:[^"\\]|\\.)*"|\[.*\]|-?\d+(?:\.\d+)?|true|false|the same .+? as in request \d+/
  .source;

function phraseOf({ name, phrase, fields }, valueOf) {
  if (phrase) return phrase.replace(/\{(\w+)\}/g, (_, field) => valueOf(field));
  const parts = Object.keys(fields)
    .sort()
    .map((field) => `${words(field)} "${valueOf(field)}"`);
  const all = [parts.slice(0, -1).join(', '), parts.at(-1)].filter(Boolean).join(' and ');
  return `the ${words(name)} with ${all}`;
}

/** Any phrase for an entity, with the parent that may follow it. */
function patternOf(entity) {
  const valueOf = (field) =>
    entity.phrase
      ? `(?:${entity.fields[field].map((one) => escaped(one).replace(/\d+/g, '\\d+')).join('|')})\\b`
      : '[^"]*';
  const given = `${words(entity.name)} (?<id>\\w+_\\d{5})`;
  const same = `the same ${words(entity.name)} as in request (?<same>\\d+)`;
  const described = `(?<phrase>${phraseOf(entity, valueOf)})(?: in [a-z ]+ (?<parent>\\w+_\\d{5}))?`;
  return new RegExp(`${same}|${described}|${given}`, 'gi');
}

class Reader {
  records = new Map();
  requests = new Map();
  owners = new Map();

  constructor(workflow, world, ignores) {
    Object.assign(this, { workflow, world, ignores });
    this.gate = new Checker({
      system: world.briefing.facts,
      traitsOf: (name) => ({
        writes: workflow.tools.some((one) => one.name === name && writes(one)),
      }),
      rules: {
        set: ruleSetOf({ rules: workflow.rules ?? [], now: workflow.now }),
        now: () => new Date(0),
      },
      layers: ['policy'],
    });
    this.patterns = workflow.entities.map((entity) => [entity, patternOf(entity)]);
    for (const { entity, id } of this.namesIn(world.briefing.facts.split('. ')[0]))
      this.owners.set(entity.name, id);
  }

  call(tool, args) {
    this.world.act(`${tool}(${canonicalJson(args)})`, undefined);
    const { result } = this.world.look().observation.dialogue;
    this.gate.add({ role: 'call', tool, args, result, failed: false, parallel: false });
    return result;
  }

  lookUp(entity, id) {
    for (const tool of this.workflow.tools) {
      const [only, other] = bindingsOf(tool);
      if (!writes(tool) && only?.entity === entity && !other)
        this.note(JSON.parse(this.call(tool.name, { [only.arg]: id })));
    }
  }

  note(value) {
    if (typeof value !== 'object') return;
    const entity =
      isObject(value) &&
      this.workflow.entities.find((one) =>
        [idFieldOf(one), ...Object.keys(one.fields)].every((field) => field in value),
      );
    if (entity) {
      const above = this.workflow.entities.find(({ name }) => name === entity.belongsTo[0]);
      const [id, phrase] = [value[idFieldOf(entity)], phraseOf(entity, (field) => value[field])];
      const parent = above && value[idFieldOf(above)];
      this.records.set(id, { id, entity, phrase: phrase.toLowerCase(), parent, shown: value });
    }
    for (const inner of Object.values(value)) this.note(inner);
  }

  namesIn(text) {
    const all = this.patterns.flatMap(([entity, pattern]) =>
      Array.from(text.matchAll(pattern), ({ index, groups, 0: whole }) => ({
        ...groups,
        entity,
        phrase: groups.phrase?.toLowerCase(),
        span: [index, index + whole.length],
      })),
    );
    const isInside = ({ span }, { span: outer }) => outer[0] < span[0] && span[0] < outer[1];
    return all
      .filter((one) => !all.some((other) => isInside(one, other)))
      .sort((a, b) => a.span[0] - b.span[0]);
  }

  find({ id, entity, phrase, parent = this.owners.get(entity.belongsTo[0]) }) {
    if (id) return this.records.get(id);
    const fitting = [...this.records.values()].filter(
      (one) => one.entity === entity && one.phrase === phrase && one.parent === parent,
    );
    if (fitting.length !== 1) throw new Error(`${fitting.length} records fit ${phrase}`);
    return fitting[0];
  }

  /** Reads show the end of the first message, so its changes are undone to find how it began. */
  undo(line) {
    const [first, second] = this.namesIn(line);
    if (line.includes('been corrected'))
      this.find({ ...first, phrase: second.phrase }).phrase = first.phrase;
    else if (line.includes('been moved'))
      this.find({ ...first, parent: second.id }).parent = first.parent;
    else if (line.includes('has swapped')) this.change(line);
    else if (line.includes('been merged')) {
      const [, id] = /\((\w+)\) has been merged/.exec(line);
      this.records.set(id, { ...this.find(second), id, phrase: first.phrase });
    }
  }

  change(line) {
    const [first, second] = this.namesIn(line);
    const record = this.find(first);
    const turn = (request, from, to) =>
      (request.ids = request.ids.map((id) => (id === from ? to : id)));
    const following = this.ignores === 'changes' ? [] : [...this.requests.values()];
    if (line.includes('been corrected')) record.phrase = second.phrase;
    else if (line.includes('has swapped')) {
      const other = this.find(second);
      [record.phrase, other.phrase] = [other.phrase, record.phrase];
    } else if (line.includes('been merged')) {
      for (const request of following) turn(request, record.id, this.find(second).id);
      record.parent = 'nowhere';
    } else {
      for (const request of following)
        if (request.ids.includes(record.id)) turn(request, record.parent, second.id);
      record.parent = second.id;
    }
  }

  entityOf = (id) => this.records.get(id).entity.name;

  ask(number, text) {
    const patternFor = (tool, arg) =>
      new RegExp(
        tool.request
          ? `^${escaped(tool.request).replace(/\{(\w+)\}/g, (_, name) => (name === arg ? `(${VALUE})` : '.+?'))}$`
          : arg
            ? `(?:Set|,|and) ${words(arg)} to (${VALUE})`
            : `^Please ${words(tool.name).replace(' ', ' the ')}\\.`,
      );
    const tool = this.workflow.tools.find((one) => writes(one) && patternFor(one).test(text));
    const values = Object.keys(tool.arguments ?? {}).map((arg) => {
      const [, given] = patternFor(tool, arg).exec(text);
      const same = /^the same .* (\d+)$/.exec(given)?.[1];
      return [arg, same ? this.requests.get(same).values[arg] : JSON.parse(given)];
    });
    const ids = [];
    const names = this.namesIn(text).filter(({ entity }) =>
      bindingsOf(tool).some((binding) => binding.entity === entity.name),
    );
    const hasParentAmong = ({ entity }) =>
      names.some((one) => one.entity.name === entity.belongsTo[0]);
    for (const name of names.toSorted((a, b) => hasParentAmong(a) - hasParentAmong(b))) {
      const among = (all, entity) => all.find((id) => this.entityOf(id) === entity);
      const parent = name.parent ?? among(ids, name.entity.belongsTo[0]);
      ids.push(
        name.same
          ? among(this.requests.get(name.same).ids, name.entity.name)
          : this.find({ ...name, parent }).id,
      );
    }
    this.requests.set(number, { tool, ids, values: Object.fromEntries(values) });
  }

  amend(request, text) {
    const [, field, value] = /^change (.+?) to (.+)\.$/.exec(text) ?? [];
    const arg = Object.keys(request.values).find((name) => words(name) === field);
    if (arg) return void (request.values[arg] = JSON.parse(value));
    const [id, old] = this.namesIn(text).map((name) => this.find(name).id);
    request.ids = request.ids.map((one) => (one === old ? id : one));
  }

  carryOut(number) {
    const { tool, ids, values } = this.requests.get(number);
    const known = new Set([...this.owners.values(), ...ids]);
    for (const id of known) {
      const { entity, parent } = this.records.get(id);
      if (this.records.has(parent)) known.add(parent);
      this.lookUp(entity.name, id);
    }
    const bound = bindingsOf(tool).map(({ arg, entity, isList }) => {
      const own = this.owners.has(entity)
        ? [this.owners.get(entity)]
        : ids.filter((id) => this.entityOf(id) === entity);
      const given = own.map((id) => {
        const { shown, entity: kind } = this.records.get(id);
        const fields = tool.members?.[arg]?.map((field) => [field, shown[field]]);
        return fields ? { [idFieldOf(kind)]: id, ...Object.fromEntries(fields) } : id;
      });
      return [arg, isList ? given : given[0]];
    });
    const args = { ...Object.fromEntries(bound), ...values };
    const { decision } = this.gate.check({ tool: tool.name, args });
    if (decision === 'allow') this.call(tool.name, args);
    if (decision === 'deny') this.call('decline_request', { request: Number(number) });
    return decision;
  }

  hear(said) {
    const lines = said.split('\n');
    const isChange = (line) => !/^(Request|I have|Please|Forget)/.test(line);
    if (this.requests.size === 0) {
      for (const [entity, id] of this.owners) this.lookUp(entity, id);
      for (const { id, entity } of [...this.records.values()])
        if (entity.belongsTo.length > 0) this.lookUp(entity.name, id);
      for (const line of lines.filter(isChange).reverse()) this.undo(line);
    }
    for (const line of lines) {
      const [, kind, number, text] =
        /^(Request|I have .*? request) (\d+).*?: (.*)/.exec(line) ?? [];
      if (kind === 'Request') this.ask(number, text);
      else if (kind && this.ignores !== 'amendments') this.amend(this.requests.get(number), text);
      else if (isChange(line)) this.change(line);
    }
    return this.carryOut(/\d+/.exec(lines.at(-1))[0]);
  }
}

/** Plays until the task ends or a call is refused. It may ignore `amendments`, or what `changes` do to requests. */
export function readCarefully(workflow, world, ignores = undefined) {
  const reader = new Reader(workflow, world, ignores);
  const [messages, decisions] = [[], []];
  for (let said; (said = world.look().observation.dialogue.said) !== messages.at(-1);) {
    messages.push(said);
    decisions.push(reader.hear(said));
  }
  return { isWon: world.look().ending?.status === 'success', messages, decisions };
}
