import type { Language } from './language.ts';

export const french: Language = {
  code: 'fr',
  oftenMistyped: 'continuez, suivant, suivante',
  message: {
    yes: `oui, ouais, ouep, bien sûr, d'accord, dac, d'acc, absolument, volontiers, carrément, tout à fait
      je valide`,
    approval: `parfait, [très] bien, bon, super, nickel, ça (marche|roule|me va|me convient)
      c'est (bon|parfait|bien), entendu, impeccable, (ça|cela) me (semble|paraît) (bien|bon|parfait)
      excellent, génial, exactement, ok pour moi, impec, c'est (ok|ça|nickel)`,
    praise: `parfait, super, nickel, très bien`,
    thanks: `merci [beaucoup|bien], bravo, bon travail, compris, je t'écoute, pas de (souci|problème)
      beau travail, top`,
    go: `continu(e|ez|ons|er), poursui(s|vez|vons|vre), procèd(e|ez|er), (vas|allez|allons) y, allez, on y va
      y aller, (fais|faites) (le|ça), fonce[z], lance (toi|le), commence[z], avance[z], on avance, enchaîne[z]
      reprends, reprenez, c'est parti, en avant, suivant[e], [la] suite, prochaine étape
      (passe|passez|passons|passer) (à|au), termine, (fais|faites) (donc|la suite)
      on (enchaîne|continue|poursuit|passe à la suite), feu vert, lance[z], exécute, démarre, finis, vazy
      go go, faites`,
    object: `avec, le, (à|avec|fais) la, à, étape, l'étape, tâche, plan, reste, ça, comme (ça|prévu)
      [là] où tu (en étais|t'es arrêté)`,
    filler: `s'il (te|vous) plaît, stp, svp, tu peux, vous pouvez, on peut, alors, maintenant, et, donc
      pour moi, je t'en prie`,
    lookAlike: `ça continue`,
    negation: `non, ne, pas, jamais, attends, attendez, arrête`,
    hold: `annule, stop, une (seconde|minute), un instant, laisse tomber`,
    holding: `encore, continue, fais, rien, ça`,
    first: `premi(er|ère), un, recommandé[e], suggéré[e]`,
    second: `deuxième, second[e], deux`,
    third: `troisième, trois`,
    option: `le, la, celui, celle, option, l'option, choix, numéro, je (prends|choisis|préfère)`,
    resume: `continue[r|z], reprend[s|re], reprenez, termine[r|z]`,
    doThat: `fais (le|ça), applique (le|ça)`,
    workVerb: `exécute, applique, termine, fais`,
    work: `plan, tâche`,
    questionOpener: `pourquoi, combien, quel[s], quelle[s], est ce (que|qu'il|qu'on), qu'est ce, c'est quoi
      où (est|en|sont), comment (ça|faire|on|je|tu)`,
    politeOrder: `(peux|pourrais) tu, (pouvez|pourriez) vous, tu (peux|pourrais), et si`,
    askToTell: `me dire, m'expliquer`,
    leadIn: `bon, au fait, en fait, finalement, mais, sinon, j'ai, un, une, on, je, mets, mettons`,
    newTopic: `(autre|nouveau) (sujet|projet), (autre|nouvelle) tâche
      (changeons|change|changement|changer) [complètement] de sujet
      (passons|passe) à (autre chose|un autre sujet), parlons d'autre chose
      [question] (rien à voir|hors sujet|sans rapport), aucun rapport, tout autre (chose|sujet|question)`,
    maybeNewTopic: `autre (chose|question), (repartons|repart) de zéro`,
    drop: `oublie[z], oublions, (laisse|laissez|laissons) [tomber], abandonne, abandonnons, annule
      assez (de|parlé de), arrête, arrêtons, on (arrête|oublie|laisse tomber|abandonne), ignore
      (j'en ai|y en a) marre de`,
    forget: `oublie, oubliez, oublions`,
    dropAfter: `de côté, en pause, pour plus tard, peut attendre`,
    hint: `au fait, bref, plutôt, plus tard, demain, j'ai changé d'avis, rien à voir`,
    task: `tâche, sujet, projet`,
    everything: `tout`,
    padding: `ça, cela, ce, cette, le, la, les, de, du, pour (l'instant|le moment|aujourd'hui), maintenant, là
      ici`,
    joiner: `et, mais, parce que`,
    request: `(aide|aidez|dis|donne|explique|écris|fais|trouve|propose|conseille) moi, (écris|rédige) (un|une)
      comment, quel[s], quelle[s], combien, peux tu, parlons de, (apprends|raconte|parle|recommande) moi
      c'est quoi, pourquoi`,
    wish: `j'ai besoin, je (veux|voudrais|dois|cherche), j'aimerais, j'ai (un|une), il me faut`,
    order: `utilise, ajoute, enlève, supprime, remplace, corrige, essaie, garde, continue`,
    backReference: `juste, même, ça, cela, encore`,
    common: `le, la, les, un, une, de, du, des, en, à, au, avec, par, pour, dans, sur, mon, ma, mes, que, est
      sont, faire, créer, meilleur`,
    technical: `application, serveur, données, fichier, utilisateur, tableau, formulaire, site`,
    everyday: `recette, cuisiner, dîner, gâteau, voyage, vacances, anniversaire, mariage, cadeau, mère, sœur
      enfants, chien, voiture, vélo, poème, régime, loyer, plante, livre, examen, médecin, propriétaire
      guitare, foot, blague, impôts, discours, jardin, restaurant`,
    otherness: `autre, d'autre, nouveau, nouvelle, différent[e]`,
    thing: `chose, question`,
    turnTo: `parlons, parler [de], (passons|passer|passe) à`,
    mild: `laisse, arrête, on arrête`,
    decisive: `abandonne, abandonnons, de côté, en pause, pour plus tard, peut attendre`,
  },
  reply: {
    label: `(prochaine|prochaines) (étape|étapes|action), étape suivante, ensuite, suite, à suivre`,
    leadIn: `bien, parfait, d'accord, et, donc, d'abord, alors, je`,
    now: `maintenant, ensuite, à présent, puis`,
    will: `je vais, nous allons, on va, (laisse|laissez) moi
      (je passe|passons) [maintenant|ensuite] (à|au|aux)
      (la prochaine étape|l'étape suivante) (est de|consiste à|sera de|est|sera)
      je m'occupe [maintenant] (de|du|des), je (commence par|continue avec), place (à|au|aux)
      il (me|nous) reste à, reste à, je dois, (je m'attaque|attaquons) (à|au|aux)`,
    nowVerb: `j'*`,
    futureVerb: `(j'ajouterai|j'écrirai), je (vérifierai|lancerai|corrigerai|créerai|ferai|mettrai|préparerai)
      je (lance|vérifie|corrige|crée|prépare|rédige|mets) (maintenant|ensuite)
      (j'ajoute|j'écris) (maintenant|ensuite), je (m'attaque|m'occupe), *erai, *irai, *drai`,
    presentVerb: `j'ajoute, j'écris, je (lance|vérifie|corrige|crée|prépare|rédige|mets|teste)`,
    offer: `(veux tu|voulez vous|tu veux|vous voulez|souhaitez vous|souhaites tu) que [je], (dois|puis) je`,
    letMe: `(laisse|laissez) moi`,
    bareVerb: `(je|on) (continue|lance|procède|commence|y va), j'y vais, j'applique, continuer
      (tu valides|vous validez)`,
    wayOut: `(changer|modifier|ajuster) quelque chose, des modifications, ou (non|pas) ?`,
    goOn: `(je|on) (continue|procède|y va), j'y vais`,
    plan: `plan, proposition, propose`,
    suggestion: `recommande, suggère, propose, conseille, recommandation, on pourrait, il faudrait, le mieux
      option, peut être`,
    failure: `je n'ai pas (pu|réussi), a échoué, échoue[nt], impossible de`,
    mended: `corrigé, résolu, passent`,
    signOff: `autre chose`,
    finished: `terminé, c'est fait, corrigé, j'ai, fini`,
    pointer: `ça, cela, ceci, ces, les deux`,
    can: `je peux`,
    ifWanted: `si (tu|vous) [le] (veux|voulez|souhaites|souhaitez)`,
    condition: `si, quand, dès que, au cas où`,
    alternative: `ou, soit`,
    choose: `lequel, laquelle, que préférez`,
    negation: `ne, pas, jamais`,
    noAction: `attendre, rester, être, rien, aucune, j'ai, j'attends, j'espère, j'étais, j'avais, j'attendrai
      serai, resterai, vous aider`,
    user: `vous, tu, veuillez`,
    reported: `a dit, a écrit, par exemple`,
    joiner: `et, donc, mais`,
  },
  clarifying: [
    {
      script: /\p{sc=Latin}/u,
      goal: (goal) => `Nous travaillons sur « ${goal} ».`,
      openQuestion: (question) => `Reste en suspens : « ${question} ».`,
      askAbout: (option) => `Dois-je continuer avec « ${option} » ?`,
      askOpenly: 'Par quoi dois-je continuer ?',
    },
  ],
};
