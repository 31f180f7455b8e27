format: faultline-workflow
version: 1
title: Library loans
prompt: |
  You work at a library's desk.
  Renew only the loans that the member describes.
entities:
  - name: member
    fields:
      branch: [Central, Riverside]
  - name: loan
    idPrefix: LN
    belongsTo: member
    fields:
      title: [Emma, 'Emma, annotated', Persuasion]
      weeks: [1, 2, 3]
tools:
  - name: list_loans
    bindings: { member_id: member }
    returns: [member, loan]
  - name: renew_loans
    description: Extends loans by three weeks.
    bindings: { member_id: member, loan_ids: [loan] }
