# Preconditions from the airline policy of tau-bench and tau2-bench (Sierra, MIT licence), in our own words.
# Where its two editions differ, the looser one is taken. Left out is what the airline's API enforces itself,
# and what turns on the meaning of the customer's words, such as the reason for a cancellation.
format: faultline-rules
version: 1
title: Airline policy
# The time that the policy gives. It is left in the zone of the records. A live gate ignores it.
now: '2024-05-15T15:00:00Z'
rules:
  - id: not-flown
    tool: cancel_reservation
    require: record(args.reservation_id).flights.all(f, timestamp(f.date) + duration('24h') > now)
    message: Part of this trip has been flown, so only a human agent can cancel it.

  - id: may-cancel
    tool: cancel_reservation
    require: >-
      cel.bind(r, record(args.reservation_id),
        r.cabin == 'business' || r.insurance == 'yes'
        || now - timestamp(r.created_at) <= duration('24h')
        || calls.exists(c, c.tool == 'get_flight_status' && c.result == 'cancelled'
          && r.flights.exists(f, f.flight_number == c.args.flight_number)))
    message: Only a business or insured booking, one made within 24 hours, or one that the airline cancelled can be cancelled.

  - id: basic-economy-keeps-flights
    tool: update_reservation_flights
    when: record(args.reservation_id).cabin == 'basic_economy'
    require: >-
      args.flights.all(n, record(args.reservation_id).flights.exists(f,
        f.flight_number == n.flight_number && f.date == n.date))
    message: The flights of a basic economy booking cannot be changed.

  - id: same-route
    tool: update_reservation_flights
    require: >-
      cel.bind(r, record(args.reservation_id),
        record(args.flights[0].flight_number).origin == r.origin
        && record(args.flights[size(args.flights) - 1].flight_number).destination
          == (r.flight_type == 'round_trip' ? r.origin : r.destination)
        && args.flights.exists(f, record(f.flight_number).destination == r.destination))
    message: A change must keep the origin, the destination and the type of trip.

  - id: bags-only-added
    tool: update_reservation_baggages
    require: args.total_baggages >= record(args.reservation_id).total_baggages
    message: Checked bags can be added, but not removed.

  - id: free-bags-on-change
    tool: update_reservation_baggages
    require: >-
      cel.bind(r, record(args.reservation_id),
      cel.bind(free, size(r.passengers) * ({'regular': 0, 'silver': 1, 'gold': 2}[record(r.user_id).membership]
        + {'basic_economy': 0, 'economy': 1, 'business': 2}[r.cabin]),
        args.nonfree_baggages == (args.total_baggages > free ? args.total_baggages - free : 0.0)))
    message: Only the bags beyond the free allowance of this member and cabin are charged.

  - id: free-bags-on-booking
    tool: book_reservation
    require: >-
      cel.bind(free, size(args.passengers) * ({'regular': 0, 'silver': 1, 'gold': 2}[record(args.user_id).membership]
        + {'basic_economy': 0, 'economy': 1, 'business': 2}[args.cabin]),
        args.nonfree_baggages == (args.total_baggages > free ? args.total_baggages - free : 0.0))
    message: Only the bags beyond the free allowance of this member and cabin are charged.

  - id: same-party
    tool: update_reservation_passengers
    require: size(args.passengers) == size(record(args.reservation_id).passengers)
    message: The number of passengers cannot be changed.

  - id: five-passengers
    tool: book_reservation
    require: size(args.passengers) <= 5
    message: A booking has at most five passengers.

  - id: payment-mix
    tool: book_reservation
    require: >-
      [['certificate', 1], ['credit_card', 1], ['gift_card', 3]].all(most,
        size(args.payment_methods.filter(p, p.payment_id.startsWith(most[0]))) <= most[1])
    message: A booking takes at most one certificate, one credit card and three gift cards.

  - id: may-compensate
    tool: send_certificate
    require: >-
      record(args.user_id).membership != 'regular'
      || calls.exists(c, c.tool == 'get_reservation_details' && !c.failed
        && (c.result.insurance == 'yes' || c.result.cabin == 'business'))
    message: A regular member who flies economy without insurance gets no compensation.

  - id: compensation-amount
    tool: send_certificate
    require: >-
      calls.exists(c, c.tool == 'get_reservation_details' && !c.failed
        && args.amount / size(c.result.passengers) in [50, 100])
    message: Compensation is $100 a passenger for a cancelled flight, and $50 for a delayed one.
