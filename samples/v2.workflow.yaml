format: faultline-workflow
version: 2
title: Library desk
prompt: You look after the loans of a library.
requests: 3
declined: 0.25
amended: 0.5
changes: 0.3
now: '2025-03-01T09:00:00Z'
load: { sc: [4, 30], dd: [1, 3] }
entities:
  - name: member
    fields: { town: [Bath, Bury] }
  - name: loan
    belongsTo: member
    phrase: the {branch} loan of {taken}
    fields: { taken: [2 February, 20 February], branch: [central, east, west] }
    details: { renewals: [0, 1, 3] }
  - name: copy
    idField: barcode
    belongsTo: loan
    within: copies
    keyed: true
    fields: { title: [Emma, Persuasion, Middlemarch], format: [hardback, paperback, audio] }
tools:
  - name: get_member
    bindings: { member_id: member }
    returns: [member, loan]
  - name: renew_copies
    bindings: { loan_id: loan, copies: [copy] }
    members: { copies: [title] }
    arguments: { weeks: [1, 2, 3] }
    request: From {loan_id}, please renew {copies} for {weeks} weeks.
  - name: close_loan
    bindings: { loan_id: loan }
rules:
  - id: renewals
    tool: renew_copies
    require: record(args.loan_id).renewals < 3
    message: A loan can be renewed three times.
