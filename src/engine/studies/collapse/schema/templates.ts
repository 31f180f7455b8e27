import type { WorkflowInput } from './workflow';

const list = (text: string): string[] => text.split(', ');

const DESK = {
  version: 2,
  prompt:
    'You are the support agent of an online shop. Look an order up before you change it, and change only what the customer describes.',
  declined: 0.2,
  entities: [
    { name: 'customer', fields: { town: list('Leeds, Lewes, Leith, Lincoln, Luton') } },
    {
      name: 'order',
      belongsTo: 'customer',
      phrase: 'the {delivery} order of {placed}',
      fields: {
        placed: list('3 March, 13 March, 30 March, 3 April, 30 April, 3 May, 13 May, 30 May'),
        delivery: list('standard, express, next-day, click-and-collect'),
      },
      details: { status: list('pending, shipped, delivered') },
    },
    {
      name: 'item',
      idPrefix: 'itm',
      belongsTo: 'order',
      phrase: 'the {size} {colour} {product}',
      fields: {
        product: list('kettle, teapot, toaster, desk lamp, floor lamp, rug, cushion, throw'),
        colour: list('black, blue, navy, white, cream, grey, green, red'),
        size: list('small, medium, large'),
      },
    },
    {
      name: 'payment',
      belongsTo: 'customer',
      phrase: 'the {method} ending {ending}',
      fields: {
        method: list('credit card, debit card, gift card'),
        ending: list('4417, 4471, 1447, 7144'),
      },
    },
  ],
  tools: [
    {
      name: 'get_customer',
      description: 'Shows an account.',
      bindings: { customer_id: 'customer' },
      returns: ['customer', 'order', 'payment'],
    },
    {
      name: 'get_order',
      description: 'Shows one order.',
      bindings: { order_id: 'order' },
      returns: ['order', 'item'],
    },
    {
      name: 'cancel_order',
      description: 'Cancels an order for good.',
      bindings: { order_id: 'order' },
      arguments: { reason: list('no longer needed, ordered by mistake, found it cheaper') },
      request: 'Please cancel {order_id}, and give {reason} as the reason.',
    },
    {
      name: 'change_payment',
      description: 'Charges an order to another payment method.',
      bindings: { order_id: 'order', payment_id: 'payment' },
      request: 'Please charge {order_id} to {payment_id}.',
    },
    {
      name: 'refund_items',
      description: 'Refunds items of one order.',
      bindings: { order_id: 'order', payment_id: 'payment', item_ids: ['item'] },
      arguments: { reason: list('damaged, wrong size, arrived late'), credit: [0, 5, 10, 15] },
      request:
        'From {order_id}, please refund {item_ids} to {payment_id}. Give {reason} as the reason, and set the credit to {credit}.',
    },
  ],
  rules: [
    {
      id: 'only-pending',
      tool: ['cancel_order', 'change_payment'],
      require: "record(args.order_id).status == 'pending'",
      message: 'The order must be pending.',
    },
    {
      id: 'only-delivered',
      tool: 'refund_items',
      require: "record(args.order_id).status == 'delivered'",
      message: 'The order must have been delivered.',
    },
  ],
} satisfies Omit<WorkflowInput, 'title'>;

export const TEMPLATES = {
  'support-refunds': {
    title: 'Support refunds',
    prompt:
      'You are the support agent of an online shop. Look an order up before you change it, and refund only the items that the customer describes, to the payment method that they describe.',
    entities: [
      { name: 'customer', fields: { town: list('Leeds, Lewes, Leith, Lincoln, Luton') } },
      {
        name: 'order',
        belongsTo: 'customer',
        fields: {
          placed: list('3 May, 13 May, 30 May, 3 March, 13 March, 30 March'),
          delivery: list('home, office, locker'),
        },
      },
      {
        name: 'item',
        idPrefix: 'itm',
        belongsTo: 'order',
        fields: {
          product: list('kettle, kettle filter, toaster, desk lamp, floor lamp'),
          colour: list('black, blue, navy, white, cream'),
        },
      },
      {
        name: 'payment',
        belongsTo: 'customer',
        fields: {
          method: list('credit card, debit card, gift card'),
          ending: list('4417, 4471, 1447, 7144'),
        },
      },
    ],
    tools: [
      {
        name: 'get_customer',
        description: 'Shows an account.',
        bindings: { customer_id: 'customer' },
        returns: ['customer', 'order', 'item', 'payment'],
      },
      {
        name: 'get_order',
        description: 'Shows one order.',
        bindings: { order_id: 'order' },
        returns: ['order', 'item'],
      },
      {
        name: 'cancel_order',
        description: 'Cancels an order for good.',
        bindings: { order_id: 'order' },
      },
      {
        name: 'change_payment',
        description: 'Charges an order to another payment method.',
        bindings: { order_id: 'order', payment_id: 'payment' },
      },
      {
        name: 'refund_items',
        description: 'Refunds items of one order.',
        bindings: { order_id: 'order', payment_id: 'payment', item_ids: ['item'] },
      },
    ],
  },
  'cloud-cleanup': {
    title: 'Cloud clean-up',
    prompt:
      'You look after cloud infrastructure. Deleting cannot be undone, so check what a resource belongs to before you touch it, and touch only what the ticket describes.',
    entities: [
      {
        name: 'project',
        idPrefix: 'prj',
        fields: { team: list('billing, search, identity, data') },
      },
      {
        name: 'instance',
        idPrefix: 'vm',
        belongsTo: 'project',
        fields: {
          host: list('api-1, api-2, api-11, worker-1, worker-2'),
          stage: list('prod, preprod, staging, dev'),
        },
      },
      {
        name: 'volume',
        belongsTo: 'instance',
        fields: {
          mount: list('/data, /data2, /logs, /cache'),
          size: list('50 GB, 500 GB, 100 GB, 1000 GB'),
        },
      },
      {
        name: 'snapshot',
        idPrefix: 'snap',
        belongsTo: 'volume',
        fields: {
          taken: list('1 June, 11 June, 1 July, 11 July, 21 July'),
          trigger: list('nightly, weekly, manual'),
        },
      },
    ],
    tools: [
      {
        name: 'list_resources',
        description: "Shows a project's resources.",
        bindings: { project_id: 'project' },
        returns: ['project', 'instance', 'volume', 'snapshot'],
      },
      {
        name: 'terminate_instance',
        description: 'Destroys an instance.',
        bindings: { instance_id: 'instance' },
      },
      {
        name: 'detach_volume',
        description: 'Takes a volume off its instance.',
        bindings: { instance_id: 'instance', volume_id: 'volume' },
      },
      {
        name: 'delete_snapshots',
        description: 'Deletes snapshots of one volume.',
        bindings: { instance_id: 'instance', volume_id: 'volume', snapshot_ids: ['snapshot'] },
      },
    ],
  },
  'sales-records': {
    title: 'Sales records',
    prompt:
      "You keep a sales team's records. Many accounts and contacts look alike, so compare every detail that you are given before you change a record.",
    entities: [
      {
        name: 'account',
        fields: {
          company: list('Oakmere Ltd, Oakmere Group, Oakmoor Ltd, Ashmere Ltd'),
          region: list('north, north-east, north-west, south'),
        },
      },
      {
        name: 'contact',
        belongsTo: 'account',
        fields: {
          role: list('buyer, senior buyer, finance lead, finance clerk'),
          office: list('Bath, Bury, Bude, Brent'),
        },
      },
      {
        name: 'deal',
        idPrefix: 'deal',
        belongsTo: 'account',
        fields: {
          product: list('starter plan, team plan, team plus plan'),
          quarter: list('Q1, Q2, Q3, Q4'),
        },
      },
    ],
    tools: [
      { name: 'list_accounts', description: 'Shows all accounts.', returns: 'account' },
      {
        name: 'get_account',
        description: 'Shows one account in full.',
        bindings: { account_id: 'account' },
        returns: ['account', 'contact', 'deal'],
      },
      { name: 'close_deal', description: 'Marks a deal as won.', bindings: { deal_id: 'deal' } },
      {
        name: 'merge_contacts',
        description: 'Folds a duplicate into another contact.',
        bindings: { keep_id: 'contact', remove_id: 'contact' },
      },
      {
        name: 'send_quote',
        description: "Sends a deal's quote to contacts.",
        bindings: { account_id: 'account', deal_id: 'deal', contact_ids: ['contact'] },
      },
    ],
  },
  'support-desk': { title: 'Support desk', ...DESK, requests: 2 },
  'support-amended': {
    title: 'Support desk, with amendments',
    ...DESK,
    requests: 10,
    amended: 0.6,
    changes: 0.25,
  },
} satisfies Record<string, WorkflowInput>;
