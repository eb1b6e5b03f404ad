import type { Language } from './language.ts';

export const spanish: Language = {
  code: 'es',
  oftenMistyped: 'continúa, siguiente, adelante',
  message: {
    yes: `sí, sip, claro [que sí], por supuesto, de acuerdo, desde luego, obvio, cómo no`,
    approval: `vale, bueno, bien, muy bien, está bien, perfecto, genial, listo, correcto, va, sale
      me parece (bien|perfecto), suena bien, de una, excelente, okey, estupendo, buenísimo, dale que va
      me (sirve|vale|gusta), todo bien, exacto, de acuerdo, sin problema[s], no hay problema, bárbaro`,
    praise: `perfecto, genial, muy bien`,
    thanks: `[muchas|mil] gracias, buen trabajo, entendido`,
    go: `continúa, continúe, continuar, continuemos, continuamos, sigue, siga, seguí, seguir, sigamos
      seguimos, síguele, prosigue, procede, proceda, proceder, procedamos, adelante, avanza, avancemos, dale
      hazlo, hágalo, hacelo, hágale, haz, empieza, comienza, arranca, vamos, venga, ándale, órale, siguiente
      próximo paso, (pasa|pasemos) (a|al), retoma, termina, a por ello, manos a la obra, échale, tira, métele
      vamos (allá|a ello|con todo), sigue así, prosigamos, prosiga, ejecuta[lo], aplícalo, hagámoslo
      continua[lo], (dale|ve|vamos) (pa'lante|para adelante), a darle, empecemos, acaba, termínalo`,
    object: `con, el, (con|a) la, lo, al, a, paso, tarea, plan, resto, eso, ello, así
      lo (que sigue|que falta|demás), [desde|por] donde (lo dejaste|te quedaste|ibas|quedamos|lo dejamos)
      lo que (estabas haciendo|propones|dijiste|queda|sigue), punto, parte, trabajo, la, en, tu
      como (dices|quedamos|lo planeaste)`,
    filler: `por favor, porfa, porfis, puedes, puede, podés, pues, entonces, ahora, ya, y, nomás, amigo, tío`,
    lookAlike: `(sigue|va) (bien|así de), continuo`,
    negation: `no, nunca, espera, para, detente, todavía, aún`,
    hold: `cancela, basta, alto, un (momento|segundo), déjalo`,
    holding: `sigas, continúes, hagas, nada`,
    first: `primer(o|a), uno, recomendad(o|a), sugerid(o|a)`,
    second: `segund(o|a), dos`,
    third: `tercer(o|a), tres`,
    option: `el, la, lo, opción, número, con, elijo, prefiero`,
    resume: `continú(a|e), continuar, sigue, retoma[r], termina[r]`,
    doThat: `hazlo, hágalo, hacelo, aplícalo, hagámoslo`,
    workVerb: `ejecuta, termina, haz, empieza`,
    work: `plan, tarea`,
    questionOpener: `qué, cómo, cuál, cuáles, cuándo, dónde, quién, cuánto[s], cuánta[s], por qué`,
    politeOrder: `puedes, podrías, podés, puede, podemos, por qué no, qué tal si`,
    askToTell: `decirme, explicar[me]`,
    leadIn: `oye, mira, mejor, pero, por cierto, tengo, un, una, vamos a, quiero, en realidad`,
    newTopic: `(otro|nuevo) (tema|asunto|proyecto), (otra|nueva) tarea
      (tema|tarea) (nuevo|nueva|aparte|diferente|distinto)
      (cambiando|cambiemos|cambio|cambiar|cambiamos) [totalmente] de (tema|asunto)
      (hablemos de|pasemos a|pasando a|hablando de) (otra cosa|otro tema)
      [pregunta] (fuera de tema|sin relación), nada que ver [con esto]
      (algo|pregunta|otra cosa) (totalmente|completamente) (diferente|distinto|distinta)
      (otra|una) (pregunta|cosa) (sin relación|que no tiene nada que ver)`,
    maybeNewTopic: `otra (cosa|pregunta|duda|consulta), pregunta aparte, empecemos de (cero|nuevo)`,
    drop: `olvida[lo], olvídate [de], olvidemos, deja[lo], dejemos, cancela, abandona, descarta, aparca, pausa
      basta de, ya no (quiero|necesito), olvídalo, déjalo, para con, pospón
      ya no (quiero|necesito) (hacer|seguir con), ignora, suficiente (de|con)`,
    forget: `olvida[lo], olvídate, olvidemos`,
    dropAfter: `de lado, para (después|luego|más tarde), en pausa, puede esperar`,
    hint: `por cierto, en fin, mejor, luego, más tarde, mañana, ya no, cambié de (idea|opinión), nada que ver`,
    task: `tarea, tema, proyecto, asunto, [todo] lo anterior`,
    everything: `todo`,
    padding: `eso, esto, este, esta, el, la, los, las, lo, de, del, por (ahora|hoy|el momento), ahora`,
    joiner: `y, pero, que, porque`,
    request: `ayúdame, dime, dame, escríbeme, escribe (un|una), hazme, explícame, recomiéndame, enséñame, cómo
      cuál, cuáles, qué, cuánto, dónde, me (ayudas|recomiendas), hablemos de, quiero (aprender|saber)
      cuéntame, busca, explica, recomienda, ayuda`,
    wish: `necesito, quiero, quisiera, tengo (que|un|una)`,
    order: `usa, utiliza, añade, agrega, quita, cambia, arregla, corrige, hazlo, ponlo, prueba, sigue`,
    backReference: `solo, mismo, misma, eso, esto, otra vez`,
    common: `el, la, los, las, un, una, de, del, en, a, al, con, por, para, mi, me, se, es, son, que, hacer
      crear, mejor, unos, unas`,
    technical: `aplicación, código, servidor, datos, página, archivo, prueba, usuario, tabla, formulario, web`,
    everyday: `receta, cocinar, cena, paella, viaje, vacaciones, vuelo, cumpleaños, boda, regalo, madre
      hermana, abuela, niños, perro, gato, coche, poema, película, ejercicio, dieta, alquiler, planta
      currículum, libro, examen, médico, abogado, casero, guitarra, fútbol, chiste, hipoteca, bicicleta
      restaurante`,
    otherness: `otro, otra, nuevo, nueva, diferente, distinto, distinta`,
    thing: `cosa, algo, pregunta`,
    turnTo: `(hablar|hablemos) de, (pasar|pasemos) a`,
    mild: `deja, pausa`,
    decisive: `abandona, aparca, de lado, en pausa, para (después|luego|más tarde), puede esperar, basta de`,
  },
  reply: {
    label: `(siguiente|próximo|siguientes|próximos) (paso|pasos), siguiente, a continuación, lo siguiente
      paso siguiente`,
    leadIn: `bien, perfecto, listo, vale, y, entonces, primero, también`,
    now: `ahora, a continuación, luego, después, enseguida`,
    will: `voy a, vamos a, déjame, procedo a, paso a, procederé a, (el|mi) (siguiente|próximo) paso (es|será)
      lo siguiente (es|será), ahora toca, sigo con, continúo con, (solo|sólo) (falta|queda), me (falta|queda)
      (tengo|tenemos) que, necesito, empiezo (por|con), toca`,
    nowVerb: `*aré, *eré, *iré, *aremos`,
    futureVerb: `(añadir|agregar|revisar|crear|actualizar|ejecutar|escribir|comprobar|verificar|implementar|corregir|configurar|preparar|probar|migrar|continuar|seguir|buscar|ajustar|generar|har)(é|emos)`,
    presentVerb: `añado, agrego, reviso, creo, actualizo, ejecuto, escribo, compruebo, verifico, implemento
      corrijo, configuro, preparo, pruebo`,
    offer: `(quieres|quiere|querés|te gustaría|deseas) que, te parece (si|bien si), procedo (a|con), puedo`,
    letMe: `déjame`,
    bareVerb: `procedo, procedemos, continúo, continuamos, sigo, seguimos, [lo|los] (aplico|hago), apruebas
      adelante`,
    wayOut: `(cambiar|ajustar|cambio) algo, algún cambio, o no ?`,
    goOn: `procedo, procedemos, continúo, continuamos, sigo, seguimos`,
    plan: `plan, propuesta, propongo`,
    suggestion: `recomiendo, sugiero, propongo, recomendación, podríamos, podrías, convendría, deberías
      lo mejor, opción, quizá[s]`,
    failure: `no (pude|he podido|se pudo), falló, fallaron, (sigue|siguen) fallando`,
    mended: `corregido, arreglado, resuelto, pasan`,
    signOff: `algo más, alguna otra cosa`,
    finished: `listo, hecho, terminado, terminé, corregido, completado, he, encontré`,
    pointer: `esto, eso, estos, ambos, ambas`,
    can: `puedo`,
    ifWanted: `si (quieres|lo deseas|te parece|gustas)`,
    condition: `si, cuando, en caso de, avísame`,
    alternative: `o`,
    choose: `cuál, qué prefieres`,
    negation: `no, nunca`,
    noAction: `esperar, estar, quedar, nada, ninguno, ver ., ayudarte [con|en] algo, ayudar en algo, saber
      que me, a ver .`,
    user: `puedes, debes, deberías, tienes que, por favor, usted`,
    reported: `dijo, escribió, por ejemplo`,
    joiner: `y, así que, pero`,
  },
  clarifying: [
    {
      script: /\p{sc=Latin}/u,
      goal: (goal) => `Estamos trabajando en «${goal}».`,
      openQuestion: (question) => `Sigue pendiente: «${question}».`,
      askAbout: (option) => `¿Sigo con «${option}»?`,
      askOpenly: '¿Con qué quieres que siga?',
    },
  ],
};
