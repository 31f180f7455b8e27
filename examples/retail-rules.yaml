# Preconditions from the retail policy of tau-bench and tau2-bench (Sierra, MIT licence), in our own words.
# Left out are the checks of a gift card's balance and that a new item is of the same product,
# and what turns on the meaning of the customer's words.
format: faultline-rules
version: 1
title: Retail policy
rules:
  - id: only-pending
    tool:
      - cancel_pending_order
      - modify_pending_order_address
      - modify_pending_order_items
      - modify_pending_order_payment
    require: record(args.order_id).status == 'pending'
    message: Only a pending order can be cancelled or modified.

  - id: only-delivered
    tool: [return_delivered_order_items, exchange_delivered_order_items]
    require: record(args.order_id).status == 'delivered'
    message: Only the items of a delivered order can be returned or exchanged.

  - id: reason
    tool: cancel_pending_order
    require: args.reason in ['no longer needed', 'ordered by mistake']
    message: The reason must be "no longer needed" or "ordered by mistake".

  - id: another-payment
    tool: modify_pending_order_payment
    require: args.payment_method_id != record(args.order_id).payment_history[0].payment_method_id
    message: The new payment method must differ from the original one.

  - id: refund-destination
    tool: return_delivered_order_items
    require: >-
      args.payment_method_id == record(args.order_id).payment_history[0].payment_method_id
      || record(args.payment_method_id).source == 'gift_card'
    message: A refund goes to the original payment method, or to a gift card.

  - id: one-for-one
    tool: [modify_pending_order_items, exchange_delivered_order_items]
    require: size(args.item_ids) == size(args.new_item_ids)
    message: Each item is replaced by exactly one new item.

  - id: available
    tool: [modify_pending_order_items, exchange_delivered_order_items]
    require: args.new_item_ids.all(id, record(id).available)
    message: Every new item must be available.
