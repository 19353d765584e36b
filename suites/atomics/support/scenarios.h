// Races on one object, each with an invariant that holds under every interleaving.
//
// To show that two collections of values are the same, threads add up mix(value) over one and subtract it over the
// other. The total is then zero.
#pragma once

#include "model.h"
#include "share.h"

// Every addition or subtraction of one returns a different ticket, and none is lost.
OUT_OF_LINE void unique_tickets(const Team& team, const Subject& subject) {
  const long long count = 1ll * team.size * team.rounds;
  const Bits one = subject.kind == Kind::floating ? from_double(subject, 1) : 1;
  ROLLED for (Op op = op_add; is_arithmetic(op); op = Op(op + 1)) {
    if (!subject.has(op)) {
      continue;
    }
    const long long direction = subtracts(op) ? -1 : 1, first = -direction * (count / 2);
    const Object object = share(team, subject, nth(subject, first));
    Bits balance = 0;
    for (unsigned round = 0; round < team.rounds; ++round) {
      team.pace(round);
      const long long turn = 1ll * team.rank * team.rounds + round;
      balance += mix(object(op, one, any_order(op, turn)));
      balance -= mix(result_of(subject, op, nth(subject, first + direction * turn), one));
    }
    const Bits tickets_repeated_or_lost = sum(team, balance);
    CHECK_FOR(subject.name, tickets_repeated_or_lost == 0);
    CHECK_FOR(subject.name, object.load() == nth(subject, first + direction * count));
  }
}

// Of all the threads that expect a value, exactly one replaces it; a strong attempt fails only on another value.
OUT_OF_LINE void one_winner(const Team& team, const Subject& subject) {
  const Bits stride = 0x0101010101010101ull;
  ROLLED for (Op op = op_cas_weak; is_cas(op); op = Op(op + 1)) {
    const Object object = share(team, subject, 0);
    Bits balance = 0, seen = 0;
    for (unsigned round = 0; round < team.rounds; ++round) {
      team.pace(round);
      const Bits turn = Bits(team.rank) * team.rounds + round;
      for (Bits tried = seen; !object.compare_exchange(op, seen, (seen + stride) & subject.mask(), any_order(op, turn),
                                                       any_order(op_load, ~turn));
           tried = seen) {
        CHECK_FOR(subject.name, op == op_cas_weak || seen != tried);
      }
      balance += mix(seen) - mix(turn * stride & subject.mask());
    }
    const Bits values_won_twice_or_never = sum(team, balance);
    CHECK_FOR(subject.name, values_won_twice_or_never == 0);
    CHECK_FOR(subject.name, object.load() == (stride * team.size * team.rounds & subject.mask()));
  }
}

// Every value that an exchange puts in comes out exactly once.
OUT_OF_LINE void tokens_conserved(const Team& team, const Subject& subject) {
  const Object object = share(team, subject, 0);
  Bits balance = 0;
  for (unsigned round = 0; round < team.rounds; ++round) {
    team.pace(round);
    const Bits token = mix(Bits(team.rank) << 32 | round) & subject.mask();
    balance += mix(token) - mix(object(op_exchange, token, any_order(op_exchange, token)));
  }
  const Bits put_in_less_taken_out = sum(team, balance);
  CHECK_FOR(subject.name, team.rank != 0 || put_in_less_taken_out == mix(object.load()) - mix(0));
}

// A thread's own bit changes only when that thread changes it. Threads without a bit apply the identity.
OUT_OF_LINE void bits_stay_owned(const Team& team, const Subject& subject) {
  const unsigned bits = 8 * subject.width, spacing = (team.size + bits - 1) / bits;
  const Bits mine = team.rank % spacing == 0 ? 1ull << (team.rank * bits / team.size) : 0;
  const Object object = share(team, subject, 0);
  Bits held = 0;
  for (unsigned round = 0; round < 4 * team.rounds; ++round) {
    team.pace(round);
    const Bits random = mix(Bits(team.rank) << 32 | round);
    const Op op = Op((subject.has(op_and) ? op_and : op_and_assign) + unsigned(random) % 3);
    const Bits operand = op == op_and || op == op_and_assign ? ~mine & subject.mask() : mine;
    const Bits result = object(op, operand, any_order(op, random));
    CHECK_FOR(subject.name, (result & mine) == result_of(subject, op, held, operand));
    held = value_after(subject, op, held, operand);
  }
  const Bits all_held = sum(team, held);
  CHECK_FOR(subject.name, team.rank != 0 || object.load() == all_held);
}

// The calls that move a maximum or minimum form one chain from the first value to the most extreme.
OUT_OF_LINE void extremes_only_advance(const Team& team, const Subject& subject) {
  const long long count = 1ll * team.size * team.rounds;
  const long long span = subject.width > 2 || count < 250 ? count : 250;
  ROLLED for (Op op = op_min; is_min_max(op); op = Op(op + 1)) {
    const long long direction = op == op_max ? 1 : -1, first = -direction * (span / 2);
    const Object object = share(team, subject, nth(subject, first));
    Bits balance = 0, reached = nth(subject, first);
    for (unsigned round = 0; round < team.rounds; ++round) {
      team.pace(round);
      const long long turn = 1ll * round * team.size + team.rank + 1;
      const Bits offer = nth(subject, first + direction * (turn * span / count));
      const Bits found = object(op, offer, any_order(op, turn));
      CHECK_FOR(subject.name, value_after(subject, op, found, reached) == found);
      reached = value_after(subject, op, found, offer);
      balance += mix(reached) - mix(found);
    }
    const Bits last = nth(subject, first + direction * span), chain = sum(team, balance);
    CHECK_FOR(subject.name, team.rank != 0 || chain == mix(last) - mix(nth(subject, first)));
    CHECK_FOR(subject.name, object.load() == last);
  }
}

// A load returns some store's whole value. Every value stored repeats one byte.
OUT_OF_LINE void never_torn(const Team& team, const Subject& subject) {
  const Bits every_byte = 0x0101010101010101ull & subject.mask();
  const Object object = share(team, subject, 0);
  for (unsigned round = 0; round < team.rounds; ++round) {
    team.pace(round);
    const Bits random = mix(Bits(team.rank) << 32 | round);
    object(op_store, (random % 255 + 1) * every_byte, any_order(op_store, random));
    const Bits seen = object(op_load, 0, any_order(op_load, random));
    CHECK_FOR(subject.name, seen != 0 && seen == (seen & 0xff) * every_byte);
  }
}

// A lock made of the subject protects plain data. It is taken by exchange if the subject has that, else by
// compare-and-exchange.
OUT_OF_LINE void mutual_exclusion(const Team& team, const Subject& subject) {
  unsigned* const entries = reinterpret_cast<unsigned*>(team.memory + sizeof(Arena) / 2);
  const Object lock = share(team, subject, 0);
  if (team.rank == 0) {
    *entries = 0;
  }
  team.sync();
  for (unsigned round = 0; round < team.rounds; ++round) {
    team.pace(round);
    for (Bits unlocked = 0;
         subject.has(op_exchange) ? lock(op_exchange, 1, acquire) != 0
                                  : !lock.compare_exchange(op_cas_weak, unlocked, 1, acquire, relaxed);
         unlocked = 0) {
      let_others_run();
    }
    const unsigned before = *entries;
    CHECK_FOR(subject.name, lock.load() == 1);
    *entries = before + 1;
    lock(op_store, 0, release);
  }
  team.sync();
  CHECK_FOR(subject.name, *entries == team.size * team.rounds);
}
