import type { Language } from './language.ts';

export const german: Language = {
  code: 'de',
  oftenMistyped: 'weiter, weitermachen, fortfahren, nächster',
  message: {
    yes: `ja, jo, jep, jup, jawohl, [na] klar, gern[e], natürlich, einverstanden, genau, auf jeden fall
      sicher, von mir aus`,
    approval: `passt [so], [sehr] gut, prima, super, perfekt, alles klar, in ordnung, klingt gut
      sieht gut aus, richtig, okay so, wunderbar, geht klar, kein problem, (das|so) passt [es|das]
      hört sich gut an, stimmt, ist gut, bestens`,
    praise: `perfekt, prima, super, sehr gut`,
    thanks: `danke [schön|dir|sehr], dankeschön, vielen dank, gute arbeit, verstanden, top`,
    go: `weiter, weitermachen, weiter (geht's|so), mach[e], mach's, machen, fortfahren, fortsetzen
      (fahr|fahre|fahren sie|setz|setze) [bitte] fort, los [geht's], leg los, loslegen, auf geht's
      (fang|fange) an, anfangen, starte, tu (es|das), nächste[r|n|s], naechste[r|n|s], zieh (es|das) durch
      hau rein, umsetzen, na los, (kann|es kann) losgehen, (dann|na dann) mal los, leg (ruhig|gerne|mal) los
      (setz|setze) (es|das) um, führ (es|das) aus, weiter im text, beginne, gib gas`,
    object: `mit, dem, der, den, das, es, zum, zur, damit, schritt, punkt, aufgabe, plan, rest, im text
      wie (geplant|besprochen|vorgeschlagen), [da|dort] wo du (aufgehört hast|warst)`,
    filler: `bitte, dann, jetzt, einfach, mal, ruhig, nur, und, also, du kannst, kannst [du], sie, wir
      lass uns, na, na (dann|gut)`,
    lookAlike: `mach's gut, mach (es|das) (gut|richtig), und so weiter`,
    negation: `nein, nicht, nie, kein, warte, stopp, nee`,
    hold: `abbrechen, halt, [einen] moment, lass (es|das), hör auf`,
    holding: `noch, kurz, weiter, weitermachen, mach, nichts`,
    first: `erste[r|s|n], eins, empfohlene[r|s|n], vorgeschlagene[r|s|n], empfehlung`,
    second: `zweite[r|s|n], zwei`,
    third: `dritte[r|s|n], drei`,
    option: `der, die, das, den, deine, option, variante, nummer, nimm, ich nehme`,
    resume: `mach[e] weiter, weiter [mit|an], übernimm, beende`,
    doThat: `mach (das|es)`,
    workVerb: `erledige, starte, beginne`,
    work: `plan, aufgabe`,
    questionOpener: `wie, warum, wieso, weshalb, wann, wo, wer, welche[r|s|n]
      was (ist|sind|kommt|fehlt|bedeutet|hast), gibt es, hast du, ist (das|es)`,
    politeOrder: `(kannst|könntest|würdest) du, (können|könnten) (sie|wir), wie wäre es`,
    askToTell: `mir sagen, erklären`,
    leadIn: `ach, übrigens, aber, eigentlich, ich habe, ein, eine, mal, ganz, komplett, völlig, leg`,
    newTopic: `(anderes|neues) (thema|projekt), (andere|neue) (aufgabe|baustelle), themenwechsel, themawechsel
      [das] thema wechseln, (wechseln wir|wechsle) das thema, (ganz|komplett|völlig) (was|etwas) anderes
      (was|etwas) (ganz|völlig|komplett) anderes, ganz andere (frage|sache)
      (zu|über) (etwas|was) (anderem|anderes reden), hat (damit nichts|nichts damit) zu tun`,
    maybeNewTopic: `(andere|neue) (frage|sache), (was|etwas) anderes, von vorne`,
    drop: `vergiss, vergessen (wir|sie), lass, lassen wir, (schluss|genug) (mit|von|damit|davon), streich
      verwirf, pausiere, stell, brich, hör auf mit, ignorier[e], vergiss es`,
    forget: `vergiss, vergessen sie`,
    dropAfter: `beiseite, auf eis, kann warten, hat sich erledigt, abbrechen, sein, zurück, zurückstellen
      zur seite, ist (gestrichen|abgesagt|vom tisch), bleiben`,
    hint: `übrigens, egal, wie auch immer, stattdessen, lieber, später, morgen, nichts damit zu tun`,
    task: `aufgabe, thema, projekt`,
    everything: `alles, das ganze`,
    padding: `das, es, die, den, der, dem, diese, dieses, erstmal, erst mal, vorerst, jetzt, mal
      für (heute|jetzt)`,
    joiner: `und, aber, weil`,
    request: `(hilf|sag|gib|erklär|erkläre|schreib|schreibe|zeig|empfiehl) mir
      (schreib|erstelle|plane) (ein|eine|einen), wie, was (ist|sind|kann), welche[r|s], kannst du
      (reden|sprechen) wir über, erzähl [mir], erklär, warum, wo`,
    wish: `ich (brauche|will|möchte|muss|suche), ich habe (ein|eine|einen)`,
    order: `nimm, nutze, verwende, füge, entferne, ändere, ersetze, korrigiere, versuch, mach (es|das|weiter)`,
    backReference: `nur, gleiche, nochmal, das hier, damit`,
    common: `der, die, das, den, dem, ein, eine, einen, von, zu, mit, für, auf, im, aus, ich, mein, meine
      meinen, ist, sind, man, machen, erstellen`,
    technical: `anwendung, daten, datenbank, datei, seite, nutzer, tabelle, formular, modell, webseite`,
    everyday: `rezept, kochen, backen, abendessen, kuchen, reise, urlaub, geburtstag, hochzeit, geschenk
      mutter, schwester, oma, kinder, hund, katze, fahrrad, gedicht, miete, vermieter, pflanze, wohnung
      lebenslauf, buch, prüfung, arzt, gitarre, fußball, witz, steuererklärung, kündigung, auto, garten
      restaurant`,
    otherness: `andere[s|m|n], neue[s|n]`,
    thing: `etwas, was, frage, sache`,
    turnTo: `reden [wir], sprechen [wir], über, kommen wir zu`,
    mild: `lass, sein, stell, brich, zurück, bleiben`,
    decisive: `beiseite, auf eis, kann warten, schluss (mit|damit), hat sich erledigt`,
  },
  reply: {
    label: `(nächster|nächste) (schritt|schritte|aufgabe), als nächstes, weiter, danach`,
    leadIn: `gut, alles klar, fertig, und, also, zuerst, zunächst`,
    now: `jetzt, nun, als nächstes, danach, anschließend, dann, im nächsten schritt`,
    will: `ich werde, (lass|lassen sie) mich, (der nächste schritt|mein nächster schritt) ist
      weiter (geht's mit|geht es mit|mit), (jetzt|nun|als nächstes) (kommt|folgt|zum|zur)
      ich kümmere mich [jetzt|nun] um, ich (muss|beginne mit|fange mit|mache weiter mit|mache mit)
      (es fehlt|fehlt) [nur] noch`,
    nowVerb: `*e ich, *en wir`,
    futureVerb: `ich (füge|prüfe|erstelle|schreibe|passe|teste|starte|aktualisiere|baue|lege|richte|implementiere|kümmere mich|mache|schaue) (jetzt|nun|als nächstes|gleich)`,
    presentVerb: `(muss|will) ich`,
    offer: `soll ich, (möchtest du|möchten sie|willst du) dass ich, möchtest du, darf ich`,
    letMe: `(lass|lassen sie) mich`,
    bareVerb: `fortfahren, weitermachen, weiter, anwenden, umsetzen, freigeben`,
    wayOut: `etwas (ändern|anpassen), änderungen, oder nicht ?`,
    goOn: `fortfahren, weitermachen`,
    plan: `plan, vorschlag`,
    suggestion: `empfehle, schlage, empfehlung, vorschlag, würde, könnten, sollten, am besten, option
      vielleicht`,
    failure: `fehlgeschlagen, (schlägt|schlagen) [noch|weiterhin] fehl, konnte [ich] nicht`,
    mended: `behoben, gelöst, erfolgreich`,
    signOff: `(sonst|noch) [noch] (etwas|was) ?, noch etwas`,
    finished: `fertig, erledigt, behoben, abgeschlossen, ich habe, gefunden`,
    pointer: `das ?, dies, diese, beide, beides, damit`,
    can: `ich kann, kann ich`,
    ifWanted: `(wenn|falls) (du|sie) (möchtest|willst|magst|möchten|wollen)`,
    condition: `wenn, falls, sobald, sag bescheid`,
    alternative: `oder`,
    choose: `welche[r|s|n], was bevorzugst`,
    negation: `nicht, nie, kein[e|en], nichts`,
    noAction: `warten, abwarten, nichts, keine[r]
      (habe|sehe|verstehe|warte|weiß|hoffe|denke|glaube|brauche|konnte|hatte) ich, (haben|sehen|wissen) wir`,
    user: `du, bitte, (können|müssen|sollten) sie`,
    reported: `sagte, schrieb, zum beispiel`,
    joiner: `und, aber, deshalb`,
    abbreviation: `z, b, z.b, bzw, ca, ggf, nr`,
  },
  clarifying: [
    {
      script: /\p{sc=Latin}/u,
      goal: (goal) => `Wir arbeiten an „${goal}“.`,
      openQuestion: (question) => `Noch offen: „${question}“.`,
      askAbout: (option) => `Soll ich mit „${option}“ weitermachen?`,
      askOpenly: 'Womit soll ich weitermachen?',
    },
  ],
};
