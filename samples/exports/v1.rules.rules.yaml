format: faultline-rules
version: 1
title: Loans
now: 2025-03-01T09:00:00Z
rules:
  - id: not-reserved
    tool: renew_loan
    require: "!record(args.loan_id).reserved && record(args.loan_id).renewals < 3"
    message: A copy that’s reserved, or was renewed three times, cannot be renewed.
    source: A reserved copy cannot be renewed.
  - id: read-first
    tool: [renew_loan, close_loan]
    when: has(args.loan_id)
    require: seen(args.loan_id)
    message: Look up the loan first.
