import { anyOf } from '../text/notation.ts';
import type { Language } from './language.ts';

const PLEASED =
  'good|great|fine|perfect|right|correct|ok|okay|reasonable|sensible|solid|alright|awesome|excellent';
const OTHER = 'new|different|separate|unrelated|fresh|another';
const UTTERLY = 'completely|totally|entirely|whole|brand|quick|slightly|very|kinda|somewhat|bit';

/** Verbs of work, without the final "e" that they lose before "-ing". */
const WORK_STEMS = anyOf(`
  add, adjust, analys, analyz, apply, assembl, audit, backfill, benchmark, book, build, bump, bundl
  calculat, chang, check, clean, clon, collect, committ, compar, compil, comput, configur, confirm, connect
  consolidat, convert, copy, count, creat, debugg, delet, deploy, digg, document, double check, download
  draft, dropp, edit, enabl, examin, execut, explor, export, extend, extract, fetch, fill, filter, finalis
  finaliz, finish, fix, format, gather, generat, grabb, hook, implement, import, inspect, install
  investigat, kick, launch, lint, list, load, look, mak, mapp, measur, merg, migrat, mov, open, pars, patch
  polish, port, prepar, pric, profil, proofread, publish, pull, push, putt, query, read, rebas, rebuild
  refactor, regenerat, remov, renam, replac, reproduc, rerunn, re runn, research, restart, restor, retry
  revert, review, rework, rewrit, roll, runn, sav, scaffold, scann, schedul, search, seed, send, sett
  sketch, sort, splitt, start, summaris, summariz, swapp, sweep, switch, sync, tackl, tagg, tak, test, tidy
  tighten, trac, translat, trimm, try, tun, updat, upgrad, upload, validat, verify, wir, work, wrapp, writ
`);

/** Verbs that describe how something behaves, and are rarely nouns. */
const BEHAVIOUR = anyOf(`
  accept, agree, allow, appear, arrive, become, behave, belong, close, come, compile, complete, connect
  contain, cost, create, depend, disappear, emit, exist, exit, expect, expire, fail, fall, feel, fire, fit
  follow, get, give, handle, happen, help, hold, ignore, improve, include, keep, know, let, live, look, make
  mean, open, pay, persist, prevent, read, receive, redirect, reduce, reflect, refuse, reject, remain
  remember, render, require, resolve, respect, respond, return, say, see, seem, send, serve, show, sit, skip
  sound, stay, stop, succeed, take, tell, tend, throw, use, validate, wait, work, write
`);

export const english: Language = {
  code: 'en',
  nounAffixes: { prefixes: '', suffixes: "'s, s, es, e, ing, ed, ion, ions" },
  oftenMistyped:
    'continue, proceed, okay, next, ahead, going, please, carry, resume, thanks, sounds, alright, absolutely, approved',
  message: {
    yes: `y, ye, yes, yea, yeah, yeh, yah, ya, yep, yup, yip, aye, yessir, yas, sure, for sure, of course, ofc
      absolutely, definitely, certainly, indeed, affirmative, agreed, [i] agree, [i] approve, approved
      confirm[ed], accepted, by all means, be my guest, (sure|yeah|yes|ok) [\\,] why not, uh huh, mhm, you bet
      totally, + 1, hell (yes|yeah), heck (yes|yeah), i'm (in|on board|down|game|sold), count me in
      permission granted, granted, no objection[s] [here|from me], as you (wish|like)
      (yes|sure) (indeed|thing), most definitely, sure enough, naturally, okay then, right you are, you got it
      you betcha, (that's|it's) a yes, yes from me, yes (please|pls|plz)`,
    approval: `ok, okay, okey, oki, okie, okie dokie, okey dokey, k, kay, mkay, alright, alrighty, all right
      aight, right, righto, right on, fine, good, great, perfect, cool, excellent, awesome, correct, exactly
      deal, bet, lgtm, sgtm, wfm, roger [that], copy that
      (sounds|sound|looks|look|seems|that's|that is|this is|all|very) (${PLEASED}), sounds like a [good] plan
      (good|great) (plan|idea|call), [that] makes sense, that works, [that] works for (me|us), that'll work
      fair enough, very well, (fine|ok|okay|good) (by|with) me, that (would be|will be) (${PLEASED})
      that'd be (${PLEASED}), i like (it|that), 👍, 👌, ✅, ✔, ☑, 🆗, 💯, 🫡, 🤝, 🟢
      (that|this|it|[the] plan|everything|[that|it] all) (is|looks|sounds|seems) (${PLEASED}|all good|really good|very good)
      (it's|everything's|that's|looking|looks|sounds|seems) [all|really|very|pretty|totally] (${PLEASED})
      spot on, good enough, i'm (good|happy|ready|fine|ok), ready
      no (changes|complaints|concerns|questions|notes|comments|issues)
      (i|we) (like|love) (the|this|that|your) (plan|idea), can't hurt, might as well, okidoki
      (that|this|the|your) (plan|approach|idea|one) works [for me]
      [that|this|it] (looks|is|sounds) [much] better, [that's] much better, that's better
      that (does it|will do|should work|should do), that'll do, (fine|good|ok) as [it] is
      sounds (about right|fair|fun), all (yours|right by me), okey doke, ack, fair, (that's|it's|all) clear
      (it|this) works for me, (looks|seems) (clean|legit|neat|nice)
      no (issue|problem)[s] (here|with that|from me)
      that's (the one|the plan|the idea|what i (want|wanted|meant))
      [i'm|i am|we're] (fine|ok|okay|good|happy|cool|on board|comfortable) with (that|it|this|(the|that|this|your) (plan|approach|idea))
      thumbs up, 10 - 4, [that] suits me, [sounds] good by me, all good (here|on my (end|side))
      no reason not to, let's try it, good to me, no (changes|edits|review) (needed|required|necessary)
      nothing to (change|add), (that|this) is what i (want|wanted), that's exactly (it|right)
      (sounds|seems|looks) like (the|a) (right|good|solid|great) (call|plan|idea|approach|move)
      (that's|that is|sounds|seems) (acceptable|agreeable|ideal)`,
    praise: `perfect, great, excellent, awesome, cool, lgtm, spot on, exactly, correct, makes sense
      (looks|look|looking|that's|that is|this is|it's|it is|all|very) [really|very|pretty] good
      (that|this|it) works, (looks|is|that's|much) better, i like (it|that), 💯`,
    thanks: `thanks, thank (you|u), thx, thnx, ty, tysm, cheers, ta
      (thanks|thank you) (a lot|so much|very much), many thanks, [much] appreciated, nice, sweet, lovely
      brilliant, wonderful, amazing, fantastic, beautiful, neat, love it, well done, nicely done
      (good|great|nice|excellent) (job|work|stuff|one|progress), got it, gotcha, noted, i see, so far so good
      no (problem|worries|prob|probs), np, 🙏, 👏, 🙌, ❤, 🎉, 🔥, i trust you, all clear, no (rush|hurry)
      (sorry|thanks) (about|for) (that|the interruption|the wait|the update|checking|explaining), my bad
      you (got cut off|were cut off|were interrupted|stopped), you've got this, you got this, good luck
      you're doing (great|well|fine), 🥳, 🤩, ⭐, very (nice|cool), really (nice|good)
      (super|superb|terrific|splendid|stellar), (i'm|we're) on the (right track|same page)
      you're (right|on the right track), true, good point, (thanks|thank you) (again|for that)
      (that|this) helps, clear, helpful, interesting, impressive, good to know, i'm listening, i'm all ears
      i understand, [that's] understood, (love|like) (that|this), (great|good|nice) (so far|start so far)
      appreciate (it|that|you), (looking|going) (well|nicely)
      that's (helpful|interesting|nice|brilliant|lovely), good (thinking|catch|find|question)
      i trust your (judgement|judgment|call), cool beans, (makes|that makes) (total|perfect) sense
      (don't|do not) worry [about it], never fear`,
    go: `continue, cont, proceed, resume, go, do, start, begin, commence, advance, execute, implement, apply
      finish, engage, onward[s], forward, ahead, gogo[go], next, nxt, carry on, press (on|ahead)
      push (on|ahead|forward|through), (move|moving) (on|along|ahead|forward|to|onto)
      (plough|plow|forge|soldier|crack|march|roll|rock) (on|ahead)
      keep [on] (going|at it|moving|working|rolling|pushing|cooking|trucking|chugging)
      keep (on|it up|them coming|'em coming|it coming), keep (it|things|this) (going|moving|rolling)
      keep the ball rolling, (don't|do not) stop
      get (going|started|on with|to it|to work|cracking|moving|it done|that done|on it|after it|back to it|back to work)
      back to (it|work), on with it, pick (up|it up|back up|it back up), (wrap|finish) (it|this|that) (up|off)
      complete (it|that|this|the), see it through, follow (through|the plan), stick (to|with) the plan
      take it (away|over|from here|from there), make it (so|happen), (ship|send|run|hit|punch|try|build) it
      go for it, have at it, run with (it|that), roll with (it|that), fire away, knock (yourself|it) out
      go (nuts|wild), let (it|her|'er) rip, let's (roll|move|rock|ride), full (steam|speed) ahead, green light
      greenlight, all systems go, (good|clear|cleared|ready|free) to (go|proceed), kick (it|things) off
      give it a (go|shot|try|whirl), do your thing, (off|on|away) you go, (off|on|away|here) we go
      as you were, (take|tackle|handle|run|work on|take care of) the (next|rest)
      you have (my|the) (go ahead|green light|blessing|approval|permission|ok), 🚀, ▶, ⏩, ⏭, ➡, 👉
      get (this|them|everything|the rest) done, get (a move on|stuck in|busy|rolling|to the next)
      keep up the (good|great) work, keep (it|things) coming, keep (the momentum|going strong)
      do (what|whatever) (you need to [do]|you have to [do]|you think is best|it takes|you gotta do)
      lead (on|the way), bring it [on|home], try (that|this), (work|run|power|plow) through
      (don't|do not) let me stop you, no need to (ask|stop|wait), (hop|jump|dive|dig) (in|to it|on it)
      step on it, hit (me|the gas), go to town, roll (it|out), let's (get it|see it|have it|hear it), cook
      see to it, so be it, sally forth, tally ho, giddy up, chop chop, (bring|give me|gimme|on with) the next
      knock (them|that|those) out, carry (it|that|this) out, action (it|that), unpause
      pick (things|this|that) [back] up, run (that|them|the plan), handle (it|that), take care of it
      keep on keeping on, have a (go|crack) [at it], onward[s] and upward[s], full send
      (do|on to|onto|on with|tackle|continue with) (what's next|what comes next|whatever comes next)
      the following (step|one|task|item), get (to|on) the next, keep (plugging|grinding|chipping) [away]
      keep (marching|cranking|trucking|rolling) [on]
      (get|let's get) (this|the) (show on the road|ball rolling|party started)
      (go|get) (get 'em|get em|get them|to it), make a start, take a (stab|crack|shot) [at it]
      have at (them|'em), (finish|polish) (off|up), wrap up, (press|hit) (go|play), put it in motion
      set it in motion, (the floor|it) is yours, more please, pray continue, continuing, proceeding
      next (please|up), stay the course, pull the trigger, floor it, launch it, fire (it up|it off), go forth
      do the (honours|honors|needful), do your (worst|best|magic|stuff), work your magic, off you (pop|trot)
      get (it|this|that) over with
      keep the (train|momentum|wheels|show|progress|work) (rolling|going|moving|turning)
      you know (the drill|what to do), get the next (one|step|thing) done
      [i'd] appreciate it if you (continued|proceeded|carried on), (keep|stay) on (it|track|course)
      (get|jump) (right|straight) (to|on|into) it, (go|run) along, (go|get) (ham|crazy), (full|flank) speed
      blast (off|away), power (on|ahead), drive on, sail on, take (the wheel|over), make it (real|rain)
      (crush|smash|nail|rock|slay) it, (carry|follow) through, see (this|that) through, round it (off|out)
      close it out, bang it out, crank (it out|on), hammer (it out|away), (have|give it) (a bash|a crack)
      put the pedal to the metal, pedal to the metal, go with (it|the flow)
      let's (begin|boogie|hit it|get moving|make it happen)
      (do|finish|tackle) the (last|final) (one|step|bit|part)
      get (it|this|things) (going|rolling|moving|started|underway), fire at will
      move (it|things|this) (along|forward), rock (and|n|'n') roll, back at it
      keep ('er|her) (going|rolling|moving), keep (writing|building|coding|at this|digging|them going)
      push it forward, do so, (do|try) as (you|u) (said|suggested|proposed), go on ahead
      (go|move|skip|head|jump) (on to|onto|to) the next, continue on, (start|begin) working
      complete (the rest|everything|them), let's (see|have) the next, roll with the next, onto the next
      on to the next, [you] have the green light, get back on track, green light from me
      (it's|that's|it is) a go, (ok|okay|fine|happy|good) for you to (proceed|continue|go ahead), make it work
      go for (gold|broke), go (ahead|on), do it, let's go, ok (go|next|continue)`,
    object: `it, that, this, them, these, those, the, your, our, with, w, to, on, onto, from, for, of, up
      along, through, all, everything, one, ones, thing[s], plan, step[s], task[s], item[s], part, phase
      stage, bit, action, work, working, job, rest, remaining, remainder, list, suggestion, recommendation
      proposal, approach, change[s], implementation, (from|it from) (here|there)
      [right] where (you|we|u) (left off|stopped|were|left it|paused|got to|got cut off|were cut off)
      what (you|we|u) (were doing|started|said|suggested|proposed|planned|described|recommended), what's left
      whatever's (next|left), whatever is (next|left)
      as (planned|proposed|suggested|discussed|agreed|described|outlined|before|usual)
      (as|like) you (said|suggested|proposed|planned|described|see fit), according to [the] plan
      (to|till|until) the end, until (done|finished), in line, doing, way, in, at, point, piece, round, batch
      bullet, todo[s], process, execution, idea, others, left, that's left, that remains, in order, one by one
      a, your (way|call), the same way, (like|as) (that|this|before|is)
      (previous|last|earlier|unfinished|interrupted) (work|task|session|conversation)
      (where|wherever) (it|i|claude|claude code|codex|gemini|opencode|the other agent) (stopped|left off|cut off|broke off)
      down, (down|on|in) the list
      (that|which) (you|we) (mentioned|listed|outlined|planned|suggested|proposed)
      (you|we) (mentioned|listed|outlined|suggested|proposed)
      the way you (think is best|suggested|proposed|described)
      (as|how|however) you (like|want|think best|think is best), section, chapter, piece of work
      (the|your) (next|planned|proposed|suggested) (move|steps)
      where (you|we) (ended|finished|broke off|were interrupted), from where it was
      what (you|we) (have planned|had planned|had in mind|mentioned|outlined)
      (you|we) (planned|described|recommended), (the|your) (good|great) work, it works
      [it|that|this] (works|worked) (now|fine|great), that worked, done, checked, reviewed, that's it
      [i've|i have|i] (read|checked|reviewed|seen) (it|that|this|the plan), (all|that's) (sorted|fixed)
      i'm back, i'm here`,
    filler: `please, pls, plz, plox, pl, kindly, just, now, then, so, and, well, oh, ah, hey, already
      right (away|now), straight away, asap, let's, let us, feel free to, (you|u|we) (can|may)
      (can|could|would|will) (you|u), you're, you are, we're, i('d| would) like you to, i want you to, time to
      if you (would|could|will|don't mind), when[ever] (you're|you are) ready, when ready, for me, to me, man
      mate, bro, dude, buddy, boss, sir, friend, my friend, chief, champ, pal, claude, lol, haha, sorry
      come on, c'mon, i guess, i said, 😊, 🙂, 😀, 😃, 😄, 😁, 😎, 😉, ☺, 💪, ✨, 🤞, 🌹, 🤗, 😍, ⚡, captain
      team, fam, bruh, dear, my (man|guy|dude), so far, for now, really, totally, definitely, simply
      be so kind as to, (that would|that'd) be (great|lovely), [i think] (you|we) (should|could)
      as you please, at will, anyway, cool then, um, hmm ok, aha, 🤘, 🤙, ✌, 🙃, 😇, 😺, 🏃, 💨, 🤠, 👊, ✊, >
      →, thanks in advance, no need to ask [me], without (asking|stopping|further ado|delay)
      as soon as you can, a bit, further, no need to (check|confirm) [with me|in]
      (don't|do not) (ask|wait for) me, if (possible|you can|you want|you like|you please)
      when you (can|get a chance), at your (convenience|own pace), my (good|dear) (sir|friend), accordingly
      whenever, right ahead, if you'd be so kind, as soon as possible, straight, now then, yo, hi, ma'am
      my dear, at once, immediately, by all means, sure thing boss, as needed, i'd say, i say, i reckon
      i think, i suppose, from me, on my (end|side), cap'n, folks, guys, buddy boy, hmm, at your leisure, &, ^`,
    lookAlike: `nest, newt, (good|great|perfect|fine|excellent|nice|cool|awesome) (start|finish)
      next to (it|that|this|them), to do, yeah right, the right (one|thing), go (up|through it)
      (just|so) (ok|okay|fine), start up, all set, oh well, (good|fine|ok|okay) for now, continued, continues
      continuum, proceeds, resumed, resumes, pleased, curry, carey, gong, goring, rounds, approver, approves
      presume, resale, sends, suer, stats, strat, (the|your|our|a) (start|finish|resume|go|advance)
      go to (work|the left), go (left|in), do you, next (way|left), (right|good|great|fine|excellent) point
      just (great|perfect), go down, from the (top|start|beginning), (start|run|do) the job, apply for
      all done, (we're|you're|it's) done, right . . ., resume (section|chapter|work|list|item[s])
      oh (great|wonderful|perfect|brilliant)
      (it's|that's|it is|all|looks) (fine|good|ok|okay|better|right) now
      go to the (list|task|job|plan|section|chapter|process|changes), nuxt, writer, chalk, next (tab|app)`,
    negation: `no, nope, nah, not, don't, dont, never, stop, wait, hold, pause, halt, cannot, can't, won't
      shouldn't, didn't, later, neither, nor, without`,
    hold: `hold (on|off|up|it|that|everything), hang on, cancel, abort, enough, never mind, nvm, leave it
      stand by, forget it, scratch that, one (sec|second|minute|moment), just a (sec|second|minute|moment)
      wrong`,
    holding: `yet, a (sec|second|minute|min|moment), right there, do, doing, anything, everything, go ahead
      continue, proceed, working, that's, way`,
    first: `first, 1st, one, a, former, top, recommended, suggested, recommendation, suggestion, default`,
    second: `second, 2nd, two, b, latter`,
    third: `third, 3rd, three, c`,
    option: `the, your, option, choice, number, no ., #, (go|going) (with|for), take, pick, choose, do, use, i
      i'll, i'd like, i (want|prefer), (that|which) you (recommend[ed]|suggest[ed]), is fine`,
    afterPick: `one`,
    doThat: `(do|implement|apply|run|try|make|build|execute|go with|go for|go ahead with|proceed with) (it|this|that|these|those|them)
      (give it|have) a (go|try|shot), (implement|apply|make) the (change|changes|suggestion|proposal), do so
      let's go, go ahead`,
    workVerb: `implement, execute, apply, finish, complete, work (on|through), tackle, handle, run, build, do
      start, begin, follow, take [care of], pick up, carry out`,
    work: `plan, task[s], item[s], todo[s], job, list, change[s], implementation, proposal, phase, step[s]
      batch`,
    thePlan: `(the|this|that|your) [proposed|revised|updated] plan`,

    resume: `continue, resume, pick [it|this|that|things] [back] up, take [it|this|that] over, carry on, keep (going|working)
      finish [off|up], complete (what|the work), wrap up, (get|go) back to, go on with, pick (the|my|our)`,
    wasDoing: `(we|you|i) were (working on|in the middle of), i was (working on|in the middle of), where were we
      where did (we|you) (leave off|stop|get to)`,
    earlier: `(was|were) (working|doing|making|in the middle), left off, started, began, stopped, crashed, died, killed
      (got|was|were) (interrupted|cut off|stuck|disconnected), (hit|reached) (its|my|the|a|his|their) [usage|rate|weekly|session] limit
      [usage|rate] limit[s|ed], ran out [of (tokens|credits|usage|quota|context)], out of (tokens|credits|usage|quota)
      (last|previous|earlier|other|old|prior) (session|conversation|chat|agent|run|time|night|one), yesterday['s], earlier`,
    harness: `claude['s], claude code['s], codex['s], gemini['s], gemini cli, opencode['s], copilot['s]`,
    anyWork: `project, app, application, repo, repository, codebase, stuff, modifications, edits, feature, branch
      completing, finishing, implementing, unfinished, interrupted, previous, last, where, what, whatever, left, its, back`,

    questionOpener: `what, what's, whats, wat, why, how, how's, which, who, who's, whose, where, where's
      when's, when (is|are|was|will|do|does|did|can|should)
      (is|are|was|were|does|did|has|isn't|aren't|doesn't|didn't|am), (do|have|don't|haven't) (you|u|we|i|they)
      (can|could|should|shall|will|would|may|won't) (i|we|it|they|this|that|the|there)
      any (idea|update|news|luck|progress|chance), i wonder`,
    politeOrder: `(can|could|would|will|can't|won't) (you|u), (can|could) we, (would|do) you mind
      (how|what) about, why (don't|not), any chance, is it possible (to|for you), (can|could|may) i (get|have)
      please, pls, let's, maybe (use|try|add)`,
    askToTell: `(tell|remind|show) me (what|how|why|which|where|when|if|whether|who)
      explain (what|how|why|which), clarify, do you know`,

    leadIn: `(another|one more|quick) (question|thing), actually, anyway[s], btw, by the way, also, but, um
      uh, hmm, wait, no, nah, ugh, meh, honestly, look, listen, you know what, on second thought[s], for now
      for the moment, first, instead, hi, hello, a, an, one, i (have|got), i've got, here's, time for
      (can|could|shall) (we|i), i (want|need|have) to, i wanna, i('d| would) (like|rather|love) [to]
      (we|i) (should|will|need to), (we|i)'ll, i'm (going to|gonna), i think, i'm, maybe, gonna, save, throw
      set, put, putting, setting, [i] changed my mind, scratch that, i, we, we're, we are, i am, i've
      that's (done|finished|it), and now, now for, onto, on to, next up, let's, side note, ask [you]
      (need|want) [your] help with, help me with, start[ing] [on], begin, quick, total, complete, slight
      small, big, sudden, random, totally, completely, entirely, kind of, sort of, a bit, bit of a, time for a
      got, there's, right now, have, this one's, this one is, (we|i) (have|just), let me, while i have you
      ok so, screw it, fuck it, forget it`,
    newTopic: `[${UTTERLY}] (${OTHER}) (topic|subject|task|project|matter)
      [${UTTERLY}] (unrelated|off topic|offtopic) [question|request|thing|note|ask|one]
      (completely|totally|entirely|whole) (different|separate|new) (question|thing|request|problem|issue|ask)
      (change|changing|switch|switching|shift|shifting) [of|the] (topic|topics|subject|subjects|gears|tracks)
      (switch|switching|change of|changing) (task|tasks|project|projects|context)
      (topic|subject|context) (change|switch|shift), next topic
      on (a|an) [${UTTERLY}] (different|unrelated|separate) (note|topic|subject|matter|front), in other news
      (different|another|other) (thing|matter|question) (entirely|altogether)
      (move|moving|switch|switching|jump|pivot|pivoting|turn) [on|over] to (something (else|different|new|unrelated)|other things)
      (move|moving|switch|switching|jump|pivot) [on|over] to (a new|a different|another) (topic|subject|task|project|thing)
      (talk|chat|ask|asking) about something (else|different|unrelated)
      (discuss|work on) something (else|different|new|unrelated)
      something (completely|totally|entirely) (different|else|unrelated|new)
      something (else|different) (entirely|altogether), something unrelated
      (start|begin|starting|open) (a (${OTHER})|another) (topic|task|project|conversation)
      (this|it) (is|may be|might be) [${UTTERLY}|a bit] (unrelated|off topic) [\\,] but
      [this has|it has] nothing to do with (this|that|the above) but
      (not related|unrelated) to (this|that|the above|any of this|what we're doing)
      (move|moving|switch|switching|jump|on) [on|over] to something [completely|totally|entirely] (else|different|new|unrelated)
      onto something (else|different|new), next project
      start[ing] (over|fresh|afresh) (with|on) (something (else|new|different)|a (${OTHER}) (topic|task|project))
      (do|try) something (${UTTERLY}) (else|different|new)
      (${OTHER}) (topic|subject|task|project) (entirely|altogether), (totally|completely) random [question]
      (changing|change|switching|switch) (direction|focus|lanes) (completely|entirely)
      new (thread|conversation), (do|try) something (else|different) (now|instead|entirely)
      (time for|now for|on to) something (else|different|new), (different|new) ballgame
      (change|changing|switch|switching) [of] (tack|pace), apropos of nothing
      [${UTTERLY}] (unrelated|off topic) tangent, out of left field, on to (a|the) next (topic|project)
      question (on|about) (another|a different) (subject|topic|matter), let's do something (else|different)
      side topic, (look at|turn to|focus on) something (else|different) [entirely]
      start[ing] (over|fresh) with a [${UTTERLY}] (${OTHER}) (idea|topic|task|project)`,
    maybeNewTopic: `(new|different|separate|random|side) (question|request|thing|problem|issue|ask|one|job|idea|goal|thought|assignment)
      something (else|different|new), (do|try|need help with|help me with) something (else|different|new)
      separately, not related, nothing to do with (this|that), unrelated to
      start[ing] (fresh|afresh|over|anew|from scratch), fresh start, (clean|blank) slate, change of plan[s]
      new plan, (move|moving) on [to], pivot[ing], reset, (switch|switching) over
      on another (note|topic|subject|matter), [total|quick] tangent, out of the blue
      (new|different) (priority|direction|focus), change of (direction|focus|heart)
      (wipe|clear) the slate [clean], back to square one, turn the page`,
    drop: `forget, drop, ditch, scrap, abandon, discard, disregard, ignore, nvm, never mind, nevermind, screw
      bin, kill, axe, nix, scratch, trash, dump, skip, leave
      (dropping|scrapping|abandoning|cancelling|ditching|parking|shelving|pausing|leaving), park, shelve
      table, pause, postpone, defer, suspend, freeze, (set|put|setting|putting) aside, put a pin in
      hold off on, (come|get|circle) back to, take a break from, step away from, (move|moving) on from
      stop (working on|with), quit, stop, [that's] enough, [had] enough (of|with|about)
      (done|finished|through|bored) with, (sick|tired|bored) of, (give|giving) up [on], to hell with
      (don't|no longer) (need|care about|want), don't (bother with|worry about), not doing, call off
      (finished|done) (working on|talking about), lost interest in, stop (thinking|worrying|talking) about
      [this has|it has] nothing to do with, unrelated to, not related to, [i] changed my mind (about|on)
      throw (out|away), toss, chuck, no more, stop doing, put off, let go of, wipe, (leave|forget) about
      (not|no longer) interested in, (don't|no longer) want to (do|work on|continue [with])
      (won't|not going to) (need|do|bother with), we can stop, mothball, sideline, cancel[led], scrapped
      dropped, abandoned, abort, halt, terminate, end, close, scrub, junk, stash, deprioriti(s|z)e
      back burner, backburner, not about, (pull|pulled|pulling) the plug on, return to, revisit
      call it (off|quits|a day) [on|with], wrap up, enough for, (over|had it with), walk away from
      (no|not much) point [in], (put|hit|press) pause on, erase, clear, skip over, so much for
      (scrap|forget|drop) about, (let's|let us) not (do|bother with|continue with)
      [have] decided (not to|against)`,
    forget: `forget`,
    startWork: `[let's] (fix|debug|implement|build|investigate|review|work on)`,
    dropAfter: `aside, on hold, on ice, on pause, on the (back burner|backburner|shelf), to (one|the) side
      (can|will have to|has to) wait
      (is|are|was|got|has been) (off|cancelled|canceled|dead|scrapped|postponed|shelved)
      (doesn't|does not) matter, (can|will) keep, for another (day|time)
      (is|are) (done|finished|over|not happening), isn't (happening|needed), fell through, away, for later
      behind, to bed, to rest, is on hold, is (over|done) with, cancel[l]ed, called off
      (is|are) (no longer|not) (happening|relevant|a priority|needed [anymore])
      (is|are) (history|toast|a dead end|pointless), on the side, in the (bin|trash), out the window
      (no longer|not) a priority`,
    hint: `anyway[s], anyhow, btw, by the way, incidentally, instead, (switch|switching|jump|pivot) [over] to
      change[d] my mind, on second thought[s], later, tomorrow, next week, another time
      wrap (this|it|that) up, leave it there, hold that thought, (something|one more thing) [urgent] came up
      while i have you, before i forget, (that's|we're|i'm|it's) (done|finished|enough|it)
      more (urgent|important|pressing), no longer, anymore, any more, pull[ed] the plug
      (another|one more|quick) (question|thing), side note, that aside, not now, priority`,
    task: `task, project, topic, subject, whole thing, entire thing
      what (we|you) (were|are) (doing|working on), what we're (doing|working on)
      (this|current|previous) (work|job|effort)
      everything (above|so far|we did|we discussed|we were doing|i said)`,
    everything: `everything, all [of] (this|that|it), (it|this|that) all, [all] the above
      all [the] (previous|earlier|prior) [stuff|messages|instructions|work]`,
    padding: `it, this, that, the, my, our, about, of, whole, entire, current, previous, last one, stuff
      thing, business, idea, one, here, now
      for (now|today|later|you|a (bit|while|moment|minute|sec|second)|the (moment|day|time being)), later
      anymore, any more, (until|till) (later|tomorrow|next week|monday), tomorrow, completely, entirely
      altogether, please, then, though, real quick, sorry, i know, for another (day|time), for good
      for the (night|week), question, another (time|day), some other time, next week, at all, all together
      for a change, today, tonight, for once, there, for the rest of (today|the day), yet, at this point
      after all, for (tomorrow|next week|the weekend), with this, for me`,
    joiner: `and, but, so, because, cause, cuz, since, instead, now, about my, about a, about an`,
    request: `help [me], (tell|give|teach|show|find|get|write|make|build|draft|book) me
      (write|draft|plan|compose|create|build|design|prepare|find|make|book|do|set up|put together) (a|an|my|some)
      explain, recommend, suggest, translate, summari(s|z)e, brainstorm
      (work on|talk about|sort out|look at|focus on|plan|planning) (my|a|an|our)
      let's (plan|talk|write|build|work on|design|draft|create|figure out), (can|could|would) (you|u)
      how (do|can|should|would|does|to|many|much|long|far|often)
      what('s| is| are| was| should| can| do| does| would| causes| time), who (is|was|won|wrote|invented)
      why (is|do|does|are), where (can|should|is), when (is|did|should)
      any (tips|ideas|advice|recommendations|good), is it (safe|ok|normal), got any
      let's (do|make|look at|sort out) (a|an|my|some), (write|make|plan|create) [me] (something|a|an)
      talk about, how do (i|you) (fix|check|update|test), [i] need (help|you to|advice|ideas)
      (want|like|need) (help|to (learn|know|understand|talk about|ask about|start|build|plan|write|design|work on))
      (start|get started) on (my|a|an|our), do you know, (proofread|edit|review|fix|debug|improve) my
      walk me through, come up with, what (to|would), where (do|to), should i, who (are|should)
      how (come|old|big|is), (tell|teach) me about, switch to my
      (plan|cook|book|choose|learn|study|prep for|prepare for), which
      (convert|calculate|compare|describe|teach|outline), list (the|some|all|a), try learning`,
    wish: `i'd (like|rather|love), i would (like|rather), i have (a|an|to), i've got, i (gotta|must)
      i'm (planning|looking|trying|thinking), i'm (moving|starting|going|writing|buying), time to
      (i|we) (should|must) (write|plan|prepare|book|find), (i|we) (want|wanna), urgent, emergency
      (new|next) (priority|project) is, [i] need`,
    order: `use, keep, add, remove, delete, change, rename, replace, revert, undo, redo, rewrite, retry, rerun
      try, go (with|back), stick, continue, proceed, finish, skip, switch to, make (it|them|that|this), check
      fix, update, debug, double check, give (her|him|them), tell (her|him|them), show me what
      test (it|the|that|this|with)
      (fix|run|update|check|move|put|make|get|focus on|start with|open|write) the, (look at|work on|do) the`,
    backReference: `it, them, they, these, those, this
      (do|is|was|does|did|with|about|of|for|on|to|in|like|will|would) that, the same, again, as well, above
      earlier, previous, original, (you|u) (wrote|said|did|made|suggested|added|changed|just), did you
      are (we|you), so far, just, only, (show me|give me|see|need|want|understand|with|fix|finish) the
      a (new|different|simpler|shorter|better|longer|smaller), another, version, approach, simpler, shorter
      longer, (what|how) about, instead of, (it|that)'s, we (need|have|should|get), also, i meant, related
      i (need|want) the, (do|can|should|did|are|will) we, that out, it out, the (other|old|next|rest)
      the (first|second|third|last) (one|two|version|part|step|paragraph|section|option)`,
    common: `a, an, the, i, i'm, i'd, i've, me, my, we, our, us, you, your, he, she, his, her, their, is, are
      was, be, been, am, do, does, did, have, has, had, can, could, should, would, will, to, of, in, on, at
      for, from, with, without, by, about, into, as, or, if, than, that, what, which, how, why, when, where
      who, there, some, any, all, each, every, more, most, very, up, out, off, over, under, after, between
      good, best, new, first, next, two, three, four, five, ten, day[s], week[s], month, year, time, today
      tonight, tomorrow, need, want, like, get, make, write, plan, create, build, find, set, help, prepare
      draft, work, short, simple, quick, list
      this (week|weekend|month|year|evening|morning|summer|winter|afternoon), is it (safe|ok|normal)
      (how long|how much) does it, something, anything, now, thing, things, way, please
      (translate|summarise|summarize|proofread) this, think, check, ask, mistake, bad`,
    technical: `api, endpoint, backend, frontend, server, database, db, sql, postgres, postgresql, mysql
      redis, query, schema, migration, migrate, index, cache, test, ci, build, deploy, docker, kubernetes
      helm, terraform, aws, pipeline, repo, monorepo, git, branch, commit, module, package, library, function
      class, component, script, code, bug, crash, error, log, config, token, auth, login, oauth, otp, webhook
      refactor, react, vue, angular, node, express, django, flask, rails, flutter, python, java, typescript
      javascript, rust, css, html, json, csv, ios, android, app, bot, website, page, button, form, field
      screen, dashboard, spreadsheet, excel, column, row, table, chart, file, user, customer, data, latency
      service, feature, placeholder, sample, example, template, category, product, stack trace, export, import
      setting, option, header, footer, layout, font, slide, link, url, timeout, memory, socket, gateway, blog
      site, admin, panel, type, variable, dependency, release, version, request, response, handler, helper
      middleware, controller, session, password, email, cluster, pod, container, ingress, secret, port, proxy
      nginx, queue, worker, cron, lint, linter, compiler, parser, regex, readme, docs, payload, exception
      warning, hash, encryption, certificate, tls, dns, smtp, jwt, sdk, cli, ui, modal, widget, plugin
      framework, pagination, validation, mock, fixture, benchmark, backup, staging, production, rollout
      release notes`,
    everyday: `recipe, cook, cooking, bake, dinner, lunch, breakfast, meal, vegetarian, vegan, pasta, chicken
      rice, bread, sourdough, cake, soup, egg, pizza, curry, biryani, steak, wine, coffee, espresso, tea
      restaurant, oven, workout, exercise, gym, yoga, stretching, marathon, diet, weight, sleep, headache
      knee, pain, doctor, dentist, fever, medicine, vitamin, anxiety, protein, car, bike, bicycle, tyre, tire
      brake, engine, faucet, plumber, fridge, dishwasher, washing machine, stain, garden, houseplant, plant
      tomato, sofa, kitchen, bedroom, apartment, landlord, lease, rent, neighbour, neighbor, mom, mum, mother
      dad, father, sister, brother, wife, husband, daughter, son, kid, toddler, baby, grandma, grandmother
      girlfriend, boyfriend, birthday, wedding, anniversary, party, gift, toast, eulogy, dog, puppy, cat
      kitten, trip, vacation, holiday, itinerary, flight, hotel, passport, visa, hike, hiking, camping, beach
      weekend, weather, poem, haiku, joke, song, lyrics, story, novel, movie, film, guitar, piano, chess
      football, cricket, world cup, painting, spanish, french, japanese, italian, mortgage, loan, insurance
      tax, invest, retirement, savings, salary, interview, cover letter, resignation, inflation, mutual fund
      planet, mars, moon, black hole, volcano, mountain, ocean, photosynthesis, dinosaur, empire, war
      revolution, capital of, president, homework, cv, resume, letter, speech, boss, flat, house, laptop
      phone, battery, tv, book, podcast, band, logo, game, swim, sport, history, physics, chemistry, math
      maths, vaccine, sky, ant, drain, shoes, clothes, haircut, skin, tooth, budgeting, credit card, bank
      airline, museum, city, country, language, exam, friend, family, aunt, uncle, niece, nephew, christmas
      lasagna, pancake, salad, sandwich, cookie, brownie, dessert, salmon, lentil, noodle, sushi, taco, cheese
      cocktail, beer, smoothie, grocery, snack, grill, skillet, cast iron, picnic, calorie, jog, squat, muscle
      meditation, insomnia, posture, cough, flu, allergy, rash, pregnancy, therapist, migraine, sore throat
      mechanic, motorbike, driving, licence, toilet, boiler, heater, roof, lawn, fence, furniture, carpet
      curtain, laundry, mattress, shelf, drywall, lamp, printer, wifi, headphones, camera, orchid, succulent
      flower, rose, seedling, parent, cousin, grandpa, fiancé, colleague, coworker, roommate, teacher
      graduation, funeral, farewell, invitation, valentine, halloween, thanksgiving, pet, goldfish, hamster
      bird, horse, aquarium, travel, tourist, luggage, packing, cruise, ski, trail, island, sightseeing
      limerick, sonnet, riddle, bedtime, fiction, fantasy, anime, album, concert, playlist, ukulele, violin
      drum, chord, singing, dance, drawing, photography, knitting, crochet, origami, puzzle, crossword, trivia
      hobby, tennis, golf, basketball, soccer, olympics, german, korean, mandarin, grammar, pension, bitcoin
      etf, stock market, debt, savings account, lawyer, accountant, career, promotion, job ad, linkedin
      thesis, essay, scholarship, university, astronomy, galaxy, gravity, quantum, relativity, evolution, dna
      biology, geography, philosophy, climate, earthquake, rainbow, tide, solar, pyramid, roman, medieval
      election, economics, horoscope, outfit, jacket, perfume, bakery, new job, job (offer|hunt)`,
    decisive: `park, parking, shelve, shelving, table, abandon, abandoning, postpone, (give|giving) up
      put a pin in, on (hold|ice), on the (back burner|backburner|shelf), [set|put] aside, can wait
      take a break from, stop working on, call off, (come|get|circle) back to
      (new|different|separate|random) (question|request), something (else|different|new), (clean|blank) slate
      fresh start, for later, (another|some other) (time|day), tangent, abort, abandoned, ditch, axe
      call it (off|quits), (done|finished|through) with, (sick|tired) of, enough (of|with|about)
      on another (topic|subject), nothing to do with, not (about|related to), unrelated to, pull[ed] the plug`,
    exclamation: `what (a|an), what (i|we) (want|need|meant|mean|said), how (nice|cool|odd|strange)
      which (means|is why)`,
    otherness: `new, different, separate, unrelated, else, other, fresh`,
    thing: `something, thing[s], stuff, question, request, matter, problem`,
    turnTo: `(talk|talking|chat|think) about, discuss, (work|working) on, let's (build|start)
      (move|moving|switch|switching|jump|pivot|turn|shift) [on|over] to, on to, onto, unrelated`,
    mild: `stop, skip, leave, leaving, ignore, wipe, dump, freeze, pause, suspend, away, behind
      (is|are|was|got|has been) (off|dead), (is|are) (done|finished|over), (doesn't|does not) matter
      (don't|no longer) (need|want), halt, end, close, clear, erase, over, wrap up, return to, revisit, stash`,
  },
  reply: {
    label: `[my|the|our] [immediate|very] next [step|steps|action|task|up|move|item|thing|phase], up next
      coming up [next], what's next, what i'll do next, next (for me|on my list|on the list), now
      doing (now|next), plan for next step, remaining [step|work], still to do, (last|final) step
      next i'll do, (doing|working on|starting) next, then next, (todo|to do) next
      next (todo|priority|goal|milestone)
      (recommended|suggested|planned|logical|following) [next] (step|action), natural next step[s], next on the (agenda|plan)
      (left|remaining|next) to do, (one|last|only) (thing|step|item) left, what's left, last up
      still (left|open|pending), after that, now (doing|working on|starting), in progress, next in line
      on deck`,
    finalLabel: `(is|are|comes|come) [up] next, next, (is|are) (what's|all that's) left`,
    leadIn: `then, ok, okay, alright, all right, right, good, great, perfect, excellent, done, sure, yes
      got it, understood, well, so, and, but, also, first, finally, lastly, meanwhile, in the meantime
      instead, actually, just, quickly, go ahead and, therefore, to start, from here
      with that [done|in place], still, i'm, i am, we're, re, cross, double, spot, fact, sanity, i mean
      have to, need to, gladly, happily`,
    now: `now, next, next up, up next, after (that|this), right now, currently`,
    will: `i'll, i will, i shall, we'll, we will
      (i'm|i am|we're|we are) [now|just|next|also] (going to|gonna|about to), let me, let's, let us, lemme
      i (plan|intend) to, i'm planning to, (i|we) (still|now|next|first) (need|have) to, i need to, time to
      it's time to, (going|about) to
      [my|the|our] next (step|task|move|action|job|thing|thing to do) (is|will be) [to], what i'll do next is
      (next up|up next) is
      (what remains|what's left|all that's left|the last step|the only thing left|the remaining step) is [to]
      [i'm|i am|we're] [now] (moving (on to|onto|to)|proceeding (to|with)|continuing with|turning to|starting (on|with)|getting started on|heading to)
      on to, onto, now (for|to|comes), next comes, (now|next) (i|we) (need to|have to|should|must|want to)
      now time for, time for, (i|we) can now, (now|next) (i|we) can, i'd like to, i want to
      (my|the) plan [now] is to, i'm (ready|off) to, (last|final) step is [to], that leaves
      i should (also|now|first|next|probably), (now|next) (over|back) to, (back|over) now to
      (circling|getting|going) back to, returning to, allow me to, (i|we) must, i (have|need) to (also|still)
      last up, i'd (suggest|recommend) (we|i), i propose (to|we|that i), next (is|are) (the|a|an)
      [my|the|our] next (step|task) (would|should) be [to], [just] (let me know|say the word|say so) and i'll
      (i'll|i will|we'll|we will) have (a (look|go) at|to)
      (now|next|after that|then) [\\,] (i|we) (should|need to|have to|must), continuing [on] (to|with)
      still need to, will now, the (last|final|only) remaining (item|step|task|piece|thing) is [to]
      the next (logical|natural|obvious) step (is|would be) [to]
      (the|my) next (one|file|item|page|section|chapter|part) to (do|fix|convert|write|check|tackle|migrate|update|review) is
      (now|next) (i|we) need, the remaining (work|task) is [to], all that remains is [to]`,
    nowVerb: `*ing`,
    presentVerb: `(i'm|i am|we're|we are) (${WORK_STEMS})ing
      (i|we) (add|run|write|check|update|move|build|test|fix|create|wire|turn|tackle)`,
    activity: `(${WORK_STEMS})ing, (i'm|i am) now (${WORK_STEMS})ing, (i'm|i am) (${WORK_STEMS})ing`,
    determiner: `the, a, an, some, one more, another, step, part, chapter, phase, section
      a (quick|final|second|last|full)
      the (final|last|first|second|third|remaining|failing|missing|other|same), other, remaining
      the (two|three|four|five)`,
    finiteVerb: `is, are, was, were, isn't, aren't, wasn't, has, have, had, hasn't, does, do, did, doesn't
      don't, didn't, can, can't, cannot, could, will, won't, would, should, may, might, must
      (it|that|there|everything)'s, no longer, usually, often, always, never, only, also, correctly, properly
      successfully, cleanly, as expected, (${BEHAVIOUR})[s], pass, passes, match, matches, go, goes, runs
      loads, builds, starts, needs, supports, displays, points, lists, adds, fixes, breaks, causes, saves
      stores, prints, retries, applies, crashes, catches, removes, speeds, slows, cuts, brings, turns
      lines up, add up, load, fine, green, took, made, gave, broke, went, came, found, got, brought, left, *ed
      ran, saw, wrote, kept, held, fell, sent, rose, grew, became, seemed, enables, disables, draws, avoids
      affects, produces, provides, offers, reveals, suggests, ensures, increases, lowers, raises, eliminates
      introduces, solves, hides, leaves, puts, wastes, hurts, beats, differs, varies, matters, submits, glows
      scrolls, boots, deploys, installs, parses, syncs, refreshes, reloads, recovers, restarts, finishes, ends
      balances, reconciles, scales, wraps, aligns, animates, flickers, hangs, freezes, overflows, leaks
      converges, terminates, rotates, shrinks, grows, moves, resizes, collapses, expands, toggles, plays
      sticks, flows, back off, reconcile, generally, typically, normally, rarely, seldom, sometimes
      tend[s] to, requires, vary, depend[s] on, involves, lasts, improves`,
    subordinator: `to, that, which, whether, if, why, how, what, where, when, so, because, since, while
      before, after, until, and, once`,
    preposition: `for, of, in, on, at, to, with, from, against, across, into, under, over`,
    offer: `[do you|would you|you] (want|like|need) me to, (shall|should|can|may) i, (shall|should) we
      (ready|ok|okay) for me to, [is it] (ok|okay|alright) (if i|to), [do you] mind if i
      would you like (us to|to proceed with|to continue with|to move on to)
      ready to (move on to|proceed with), [would|do] you (like|want) (a|an), want (a|an)
      [do you|would you|you] also (want|like|need) me to, would you [also] like for me to
      would it (help|be (useful|helpful|ok|okay)) (for me to|if i|to), do you (think i should|want us to)
      (good|fine) (for me to|if i), any objection[s] (to|if i), how about (i|we), (happy|ready) for me to
      are you (ready|happy|ok|okay) (for me to|with me), what if i, why don't (i|we)
      do i have (your|the) (ok|approval|permission|go ahead|green light) to`,
    letMe: `let me, let's, let us, lemme, allow me to`,
    ready: `[are (you|we)|i'm|i am|we're] (ready|ok|okay|good|happy|clear|safe|all set) to
      (ack|approve[d]|confirm|permission|yes|green light|greenlight) to, [do you|would you] (want|like|wish) to, ready for, time to
      [does (this|that|it|everything)] look[s] (good|ok|ready) to, is (this|that|it) (good|ok|okay|ready) to`,
    bareVerb: `proceed, continue, go, approve, confirm, accept, apply, commit, push, merge, ship, publish
      deploy, implement, start, begin, create, run, fix, add, update, delete, remove, save, write, send, post
      file, open, execute, do it, keep going, move on, carry on, stage, release, tag, retry, install, generate
      green light ?, ready ?, (switch|move|skip|jump|on) to, make (the|this|that|it|a), worth, want (it|this|that|these|them|the), do you approve
      (do you want|would you like) (it|this|that|these)`,
    imperative: `(${WORK_STEMS})[e], use, pass, call, cache, guard, handle, return, introduce, wire up`,
    askToApprove: `[please] (confirm|approve) (and|to|before|this|the plan|when|so)
      [just] (say|give) the word
      [just] (say|reply|type|confirm) [with] (y|go|yes|proceed|continue|ok|approve[d]) (to|and)
      (awaiting|waiting for|i'll wait for) your (approval|go ahead|confirmation|ok) (to|before|.)
      [just] (say|reply|type|confirm) [with] ǂ (to|and|when|once), please confirm (you|.), ready when you are
      awaiting your approval, [i] need your (ok|approval|go ahead)
      let me know if (you want|you'd like) (to (proceed|go ahead|continue)|this|that|it|these)`,
    wayOut: `what to (change|adjust|fix|edit|revise|modify), what you'd (change|like changed), adjustments
      (adjust|tweak|revise|amend) [anything|something], tweaks, edits
      (any|more|request|make|suggest|want|like|need) changes, (change|modify|edit|add|discuss) (anything|something)
      (anything|something) (else|to|you), or (not|no) ?
      (review|look|see|check|read) [at] [it|them|this|the (diff|plan|changes)] first, (good|enough|fine) for now, yourself
      (leave|skip) (it|them|this|that|these) (?|as|for|alone|be), as is, (stop|pause|hold) (here|there), hold off
      wrap up ?, call it, wait, (leave|keep) as, follow up ?, one more (pass|round|look)`,
    indefinite: `some ?, something, anything, else, a different, differently, any other
      another (way|approach|one), do you have, is there, are there, are (you|we), is (this|that|it)
      or (is|are), or later, further`,
    lookFirst: `review, iterate, discuss, adjust, read, look, go over, talk`,
    first: `first ?`,
    prefer: `prefer, rather`,
    goOn: `(proceed|continue|go ahead) [with (this|that|it|these)], (apply|implement|do) (this|that|these|it)
      do (the following|both|all of (these|this|that|them)), [just] (say|give) the word [and i'll (do|start) (it|that)]`,
    beforeWork: `before i`,
    thisPlan: `(this|that|the) (plan|proposal), like a plan`,
    check: `(sound|sounds|look|looks) (good|right|ok|reasonable), make[s] sense, work[s] [for you] ?
      (ok|okay|good) ?, agree[d], (ok|okay|good|happy) with`,
    addition: `and (should|shall|want|do you|would you), also, too ?, as well, both ?`,
    plan: `plan, propose, proposed, proposal, to do, todo, remaining, what's left, what i'll do`,
    suggestion: `i'd, i would, recommend[ed|ation|ations], suggest[ed|ion|ions], propos(e|ed|al), consider
      (we|you|i) (could|should|might), we can, you (can safely|may want|need to), (you'll|we) need to
      [the] (fix|solution|plan|idea|remedy) (is|would be) to, the (best|simplest|cleanest|easiest|safest) (way|fix|option) is, my (vote|pick|advice|preference), i lean
      (remaining|next) (steps|work), what's (left|next), still (needs|need|to do|missing), not yet
      ready (to|for) (commit|merge|push|start|the next|you to), next (is|in|up|session|task|phase)`,
    weighing: `option[s], approach, alternatively, would, could, should (be|probably), maybe, perhaps, worth
      better to, i (think|can), try, the (fix|solution|plan|idea), (best|simplest|cleanest|easiest|safest)
      waiting (for|on), in progress, still running, wait for, pause, before continuing
      (let me know|tell me|ping me) (when|once), once you`,
    future: `will, won't, should, it'll, that'll, this'll, take[s], may, might, afterwards, then, after that`,
    intended: `will, would, it'll, that'll, this'll, i'll, we'll, going to, need[s], ready to`,
    would: `would`,
    past: `*ed, was, were, ran, had, did, found`,
    sequel: `then, afterward[s], after (that|which), once (that|it)'s (done|in|merged)`,
    studied: `[i|i've|i have] (found|read|reviewed|analysed|analyzed|identified|looked|checked|traced|investigated|examined|confirmed|reproduced|noticed|tried|stopped|paused|drafted|proposed|outlined|planned|prepared)
      (i've|i have) (got|a|an|one|two|three|some|the|no|not|enough|everything|all|what|to), based, understood
      agreed, need, proceed, (review|analysis|audit|research|investigation|plan) [is] (done|complete|finished), updated (the plan|plan)
      not (done|finished|complete[d]|fixed|implemented)`,
    failure: `(i|we) [still] (couldn't|could not|can't|cannot|failed|am stuck|give up|gave up), i'm (stuck|blocked|unable|not able)
      (was|am|were) (unable|not able), (wasn't|haven't been) able, couldn't, could not, unable to
      (fails|failed) (with|on|because|at|to|again|:|.|\\,|—), (test|tests|checks|specs|they) [still] (fail|fails|failed)
      (build|push|migration|deploy|deployment|install|command|lint|ci|it) (fails|failed)
      (is|are|keep|keeps) (failing|broken|blocked|crashing), (doesn't|does not|won't) build (.|:|\\,), (is|are) (red|down) (.|\\,|:)
      still (fail|fails|failing|broken|red|crashes|errors|throws|times out|blocked)
      (was|were|got) (rejected|denied|refused|blocked), permission denied, blocked (on|by), timed out
      (didn't|did not|doesn't|does not|won't) [still] (work|compile|start|pass)`,
    mended: `fixed, resolved, solved, passes, (now|all|tests|checks) (pass|passed|passing|green|work|works), (works|working|passing) now
      succeeded, successfully, unrelated, pre existing, preexisting, as expected, harmless, instead, previously, now`,
    cause: `because, cause, caused, due to, why, since`,
    signOff: `anything (else|more), (adjust|change|tweak|clarify) anything, any [other|more|further] questions
      what's next, what next, what (else|now), how [else] (can|may) i (help|assist), what can i (help|do for)
      what (would|do) you (like|want) [me] to (do|work on|tackle) [next|today|now] ?
      what (shall|should) (we|i) (do|work on|tackle) [next|today|now] ?, (does|did) (that|this) (help|answer)`,
    finished: `done, finished, complete[d], all set, fixed, merged, pushed, committed, deployed, published
      shipped, implemented, added, updated, created, removed, deleted, renamed, applied, resolved, passed
      passing, (tests|checks) pass, all (green|good|pass), i've, i have, i (made|wrote|ran), pass .`,
    pointer: `it, this, that, these, those, them, both, above, the same
      the (fix|change|changes|plan|edit|edits)`,
    can: `i (can|could), [i'm|i am|i'd be|i would be] (happy|glad) to`,
    offerStatement: `(let me know|tell me) (if|whether|when) (you'd|you would|you) (like|want) me to
      (let me know|tell me) if i should, (let me know|tell me) (when|if) (you're|you are) ready (to|for me to)
      if (you'd|you would|you) (like|want) me to`,
    offerOfThing: `(let me know|tell me) if (you'd like|you would like|you want)`,
    ifWanted: `if (you'd|you would|you) (like|want|wish|prefer|agree)
      if (that|it) (helps|would help|works for you|sounds good)
      if (that's|that is) (ok|okay|useful|helpful|fine), if (useful|helpful), [just] say the word
      with your (ok|approval|go ahead), unless you object, want (that|it|one|this|me to) ?, interested ?
      sound good ?, (shall|should) i ?, would (that|you like that) [help] ?
      if (you're|you are) (happy|ok|okay) with (that|it|this)
      if (needed|you need it|you'd find (it|that) useful)
      [do you|would you] (want|like) me to [do (that|it|so)|go ahead|proceed] ?
      (shall|should) i (do (that|it)|go ahead|proceed) ?, if (that|it) would be (useful|helpful)
      when[ever] (you are|you're) [ready], when[ever] you (want|like), when ready
      on your (go|word|signal|go ahead), if (so|yes|both yes|approved)
      (once|when|if|after) you (confirm|approve|give the (word|go ahead)|say (so|go))
      once (confirmed|approved), if (this|that|it|everything) (looks|sounds) (good|right|ok)
      tell me to (go|proceed|continue), if that's what you want, (let me know|tell me|ping me) (when|once)`,
    condition: `if, unless, in case, whenever, should you, otherwise, let me know, tell me, send me
      (once|when|while|after|as soon as) (you|you've|you're), next time, in [the] future, from now on
      going forward, option (1|2|3|4|a|b|c|one|two|three) :`,
    alternative: `or, either, alternatively`,
    whether: `if, whether, when, whenever, unless, in case, without, (test|tests|check|checks|guard|handling) for`,
    noChoice: `either or both, any or all, one or (more|two), two or (more|three), once or twice, more or less, whether or not, sooner or later, either way
      what do you think, how does (this|that) (look|sound)`,
    choose: `which, (what|how) (would|do) you, your call, up to you, pick one, choose`,
    negation: `not, never, no longer, won't, don't, neither`,
    noAction: `know, wait [here|now] (for (you|your|further)|until you|to hear|on you), wait here
      be (here|around|honest|glad|happy|ready|able|available|brief|careful|sure|more|waiting|clear)
      stop (here|there|now|for), pause, hold [off], stand by, stay, remain, await, keep (that|this|it) in mind
      keep you, let you, admit, say, assume, refrain, hope, miss, need (your|you|more|a|an|the|access|some)
      hear, i can confirm, help (with|out), put it this way, get back to you, report back, update you, see (you|what you), apologi(s|z)e, correct myself, face it
      honest, none, n/a, tbd, waiting, awaiting, no (further|more|action|other|steps|changes|next), all done
      done, looking (forward|good|great), working (as|fine|now|correctly|tree|directory|copy), the (good|bad) news
      the (catch|problem|question|answer|result|reason), a (word|note|caveat)
      (reading|running|waiting|loading|starting) time, starting (monday|tomorrow|today|next|from|at|in)
      either, spare you, bet, guess, wager, stress, emphasi(s|z)e
      be (frank|blunt|direct|upfront|transparent|specific), summari(s|z)e :, think ., see .
      take (that|it|this) as, do (nothing|my best|better), (help|assist) [you] (with anything|further)
      do anything else, leave (everything|things), reiterate, repeat myself, put it (simply|another way)
      answer (that|your), start by saying, grant, confess
      (getting|seeing|wondering|hoping|feeling|thinking|guessing|assuming|noticing|nothing|everything|something|anything|during|passing|failing|missing|pending|showing|morning|evening|interesting)
      (starting|selling|asking) (price|prices|point|salary|salaries), moving average[s]
      running (costs|shoes|total|totals), see the (problem|issue|cause|bug|error)
      look at (an|some|the following) example[s], be (worried|concerned|fine|ok|done|there)
      want to (watch|keep|monitor|consider|think), moving forward, going forward
      do (it|that|this|so) next time, (stop|wait) [here] ., talk (if|when|later|soon|tomorrow)
      help (if|when|whenever), call it (done|a day), worry, moving parts, no need, care, see (the|your)`,
    user: `you, you'll, you're, you'd, you've, please, on your (side|end), yourself, (tell|send|give) me
      let me know, feel free, up to you, over to you, your (call|turn|move|decision)`,
    reported: `(said|says|wrote|writes|replied|reads|told me|told us) [that], quote, for example, e.g, such as`,
    joiner: `and, so, but, then`,
    abbreviation: `e.g, i.e, vs, cf, approx, dr, mr, mrs, ms, st, fig, incl, prof, inc, ltd`,
    speaker: `i'll, i will, let me, (i'm|i am) (going to|about to)`,
    maybeVerb: `*s, *ly, *ly .`,
    workNoun: `tests, specs, docs, links, errors, types, pages, routes, changes, fixes, files, styles, checks
      builds, imports, exports, migrations, endpoints, resolvers, handlers, components, settings, bits, steps
      cases, notes, slides, charts, tables, rows, columns, fields, names, labels, images, icons, models, views
      helpers, scripts, dependencies, warnings, comments, references, citations, hotels, flights, numbers
      totals, sections, chapters, questions, emails, details, analysis, process, class, status, css, handles
      uses, reads, writes, returns, redirects, unit tests, integration tests, e2e tests, validation, logging
      styling, cleanup, deployment, documentation, pagination, comparison, review, sweep, audit, research
      setup, *tion, *ment, *tions, *ments, lookups, records, results, prices, domains, accounts, invoices
      photos, titles, options, trains, dates, rules, entries, queries, templates, headers, assets, fonts
      colours, colors, translations, items, tasks, ones, events, hooks, probes, screens, buttons, forms
      messages, logs, metrics, fixtures, snapshots, sources, guests`,
    futureVerb: `i should (check|verify|update|add|run|test|fix|look)
      will (add|run|write|check|update|move|build|test|fix|create|wire|look|start|do|continue|proceed)`,
    unchanged: `as [it] is, as they are, as it was, (untouched|unchanged|alone) .`,
    auxiliary: `is, are, was, were, would, could, might, means, takes, requires, has`,
    afterNoun: `of, for, across, .`,
    telling: `recap, clarify, explain (why|what|how|that|each), walk you through, break (it|this) down
      summarize what, explain ., add that (this|it|the|there|you|we|i), remember, note that, avoid, defer
      point out, mention, flag, confirm that, tell, leave (it|that|this|them|you), leave the rest, have
      skip (the|that|this|it|those), rephrase, keep (the current|the existing|everything|things|it as|an eye)
      keep it (simple|short|brief), give you (an example|an idea|the short)`,
  },
  clarifying: [
    {
      script: /\p{sc=Latin}/u,
      goal: (goal) => `We are working on “${goal}”.`,
      openQuestion: (question) => `Still open: “${question}”.`,
      askAbout: (option) => `Should I go ahead with “${option}”?`,
      askOpenly: 'What would you like me to do next?',
    },
  ],
};
