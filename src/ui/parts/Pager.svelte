<script lang="ts">
  import { PAGE_SIZE } from '../../engine/playbook/schema/library';
  import { whole } from '../wording';

  interface Props {
    page: { offset: number; total: number };
    size?: number;
    turn(offset: number): void;
  }
  let { page, size = PAGE_SIZE, turn }: Props = $props();

  const { offset, total } = $derived(page);
  const last = $derived(Math.floor((total - 1) / size) * size);
  const targets = $derived({
    First: 0,
    Previous: Math.max(0, offset - size),
    Next: Math.min(last, offset + size),
    Last: last,
  });

  function turnTo(target: number, button: HTMLElement): void {
    turn(target);
    const list = button.closest('section');
    if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
  }
</script>

{#if total > size}
  <div class="row apart">
    <span class="small muted" role="status">
      {whole(offset + 1)}–{whole(Math.min(total, offset + size))} of {whole(total)}
    </span>
    <div class="row">
      {#each Object.entries(targets) as [label, target] (label)}
        <button
          disabled={target === offset}
          onclick={({ currentTarget }) => turnTo(target, currentTarget)}
        >
          {label}
        </button>
      {/each}
    </div>
  </div>
{/if}
