<!-- @component A form that opens in place, takes the focus, and gives it back when it closes. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { Attempt } from '../../async.svelte';
  import Problem from '../../parts/Problem.svelte';

  interface Props {
    verb: string;
    save: () => Promise<unknown>;
    close: () => void;
    children: Snippet;
  }
  let { verb, save, close, children }: Props = $props();
  const saving = new Attempt();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void saving.run(() => save().then(close));
  }

  function borrowFocus(form: HTMLFormElement): () => void {
    const opener = document.activeElement;
    form.querySelector<HTMLElement>('textarea, input, select')?.focus();
    return () => opener instanceof HTMLElement && opener.focus();
  }
</script>

<form class="card stack" onsubmit={submit} {@attach borrowFocus}>
  {@render children()}
  <Problem error={saving.error} />
  <div class="row">
    <button class="primary" disabled={saving.busy}>{verb}</button>
    <button type="button" onclick={close}>Cancel</button>
  </div>
</form>
