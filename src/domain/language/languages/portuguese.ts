import type { Language } from './language.ts';

export const portuguese: Language = {
  code: 'pt',
  oftenMistyped: 'continuar, prossiga, próximo',
  message: {
    yes: `sim, claro, com certeza, isso [mesmo|aí], pode ser, de acordo, concordo, aham, uhum`,
    approval: `beleza, blz, certo, tá, (tá|está) (bom|bem|certo|ótimo), tudo (bem|certo), perfeito, ótimo
      fechado, fechou, combinado, joia, boa, por mim (tudo bem|ok), massa, tranquilo, sem problema[s], tá ok
      ficou (bom|ótimo), exato, excelente, de boa, bom`,
    praise: `perfeito, ótimo`,
    thanks: `[muito] obrigad(o|a), valeu, vlw, entendi, bom trabalho, show, legal, top`,
    go: `continua, continuar, continuemos, prossiga, prossegue, prosseguir, segue, siga, seguir, avança
      avance, avançar, vai, vá, vamos, bora, pode [ir|fazer|mandar], manda [ver|bala|brasa], faz, faça, começa
      comece, começar, (toca|mete) (o barco|ficha|bala), em frente, adiante, próxim(o|a), seguinte, retoma
      retome, força, termina, segue o (jogo|baile), vai (fundo|nessa), mão na massa, partiu
      (vamos|vai|bora) lá, (pode|vamos) (mandar (ver|bala)|tocar|começar|executar), executa, execute
      toca [em frente], vamo, simbora, dale, segue aí, faz isso, termine, finaliza`,
    object: `com, o, a, para (o|a), pro, pra, passo, etapa, tarefa, plano, resto, isso, aí, lá, nessa, assim
      de onde (parou|paramos|você parou), o que (estava fazendo|falta|você (disse|sugeriu)), parte, item
      trabalho, como (combinado|planejado), frente`,
    filler: `por favor, pf, pfv, por gentileza, podes, então, agora, e, já, cara, mano, você pode`,
    lookAlike: `continua (assim mesmo|igual)`,
    negation: `não, nunca, espera, pare, peraí, calma, ainda`,
    hold: `cancela, chega, para, um (momento|segundo|minuto), deixa`,
    holding: `continue, faça, nada`,
    first: `primeir(o|a), um, recomendad(o|a), sugerid(o|a)`,
    second: `segund(o|a), dois`,
    third: `terceir(o|a), três`,
    option: `o, a, opção, número, com, escolho, prefiro`,
    resume: `continu(e|a|ar), retom(e|a|ar), termin(e|a|ar)`,
    doThat: `(faz|faça|aplica) isso`,
    workVerb: `executa, execute, termina, faz, faça`,
    work: `plano, tarefa`,
    questionOpener: `o que, qual, quais, como, quando, onde, quem, quanto[s], quanta[s], por que, cadê
      será que`,
    politeOrder: `[você] (pode|poderia|consegue), podes, dá (pra|para), que tal`,
    askToTell: `me dizer, explicar`,
    leadIn: `olha, aliás, na verdade, mas, tenho, um, uma, vamos, quero, melhor`,
    newTopic: `(outro|novo) (assunto|tema|tópico|projeto), (outra|nova) tarefa, assunto (novo|diferente)
      (mudando|mudar|mudança|trocando|trocar) [totalmente|completamente] de (assunto|tema)
      (falar de|falando de|falando em) outra coisa, nada a ver [com isso], fora do (assunto|tópico)
      (algo|pergunta|outra coisa) (totalmente|completamente) diferente`,
    maybeNewTopic: `outra (coisa|pergunta|dúvida), (começar|começando) do zero`,
    drop: `esquece, esqueça, deixa, deixe, deixar, larga, cancela, cancele, abandona, pausa, chega (de|disso)
      desisti [de], (para|pare) com, ignora, não quero mais, adia, esqueça isso`,
    forget: `esquece, esqueça`,
    dropAfter: `(pra|para) (lá|depois|mais tarde), de lado, pode esperar`,
    hint: `aliás, enfim, a propósito, depois, mais tarde, amanhã, mudei de ideia, nada a ver`,
    task: `tarefa, assunto, projeto`,
    everything: `tudo`,
    padding: `isso, isto, esse, essa, o, a, os, as, de, do, da, por (enquanto|agora|hoje), agora, aí`,
    joiner: `e, mas, porque`,
    request: `me (ajuda|ajude|diz|diga|dá|explica|ensina|indica|recomenda)
      (escreve|escreva|faz|faça|cria|monta) (um|uma), como, qual, quais, o que, quanto, onde
      quero (aprender|saber), vamos falar (de|sobre), me (conta|fala|sugere)`,
    wish: `preciso, quero, queria, tenho (que|um|uma)`,
    order: `usa, use, adiciona, tira, muda, troca, corrige, arruma, tenta, continua`,
    backReference: `só, mesmo, mesma, isso, de novo`,
    common: `o, a, os, as, um, uma, de, do, da, dos, das, em, no, na, com, por, para, pra, meu, minha, que, é
      são, fazer, criar, melhor, melhores`,
    technical: `aplicativo, código, servidor, dados, página, arquivo, teste, usuário, tabela, formulário, site
      automatizar, planilha`,
    everyday: `receita, cozinhar, jantar, bolo, viagem, férias, voo, passeio, aniversário, casamento, presente
      mãe, irmã, avó, crianças, cachorro, gato, carro, poema, filme, treino, dieta, aluguel, planta, currículo
      livro, prova, médico, celular, violão, futebol, piada, imposto, bicicleta, restaurante`,
    otherness: `outro, outra, novo, nova, diferente`,
    thing: `coisa, algo, pergunta`,
    turnTo: `(falar|falemos) (de|sobre), (passar|mudar) para`,
    mild: `deixa, pausa`,
    decisive: `abandona, de lado, pode esperar, chega (de|disso), (pra|para) (lá|depois)`,
  },
  reply: {
    label: `(próximo|próximos|próxima) (passo|passos|etapa|tarefa), próximo, a seguir, em seguida
      passo seguinte`,
    leadIn: `certo, pronto, perfeito, ótimo, beleza, e, então, primeiro, também, eu`,
    now: `agora, em seguida, a seguir, depois [disso]`,
    will: `vou, irei, vamos, deixa eu, deixe me, (o próximo passo|a próxima etapa) (é|será), sigo com
      seguindo (para|com), passo (a|para), falta (só|apenas), (só|agora) falta, preciso, começo (por|com)
      partindo para`,
    futureVerb: `(adicionar|revisar|criar|atualizar|executar|escrever|verificar|implementar|corrigir|configurar|preparar|testar|ajustar|gerar|far)(ei|emos)
      *arei, *erei, *irei`,
    offer: `[você] (quer|queres|deseja|gostaria) que [eu], posso, devo`,
    letMe: `deixa eu, deixe me`,
    bareVerb: `prossigo, continuo, continuamos, sigo, seguimos, aplico, aprova, prosseguir, continuar`,
    wayOut: `(mudar|ajustar|alterar) (algo|alguma coisa), ou não ?`,
    goOn: `prossigo, continuo, sigo, prosseguir, continuar`,
    plan: `plano, proposta, proponho`,
    suggestion: `recomendo, sugiro, proponho, recomendação, poderíamos, podemos, o ideal, o melhor, opção
      talvez`,
    failure: `não consegui, não foi possível, falhou, falharam, ainda (falha|falham)`,
    mended: `corrigi, corrigido, resolvido, passam`,
    signOff: `mais alguma coisa, algo mais`,
    finished: `pronto, feito, concluído, terminei, corrigido, corrigi, encontrei`,
    pointer: `isso, isto, esses, ambos, ambas`,
    can: `posso`,
    ifWanted: `se [você] (quiser|quiseres|preferir|desejar)`,
    condition: `se, quando, caso, me avise`,
    alternative: `ou`,
    choose: `qual, o que prefere`,
    negation: `não, nunca`,
    noAction: `esperar, aguardar, ficar, estar, nada, nenhum, ver ., ajudar (em|com) (algo|mais), saber
      que você`,
    user: `você, por favor, basta`,
    reported: `disse, escreveu, por exemplo`,
    joiner: `e, então, mas`,
  },
  clarifying: [
    {
      script: /\p{sc=Latin}/u,
      goal: (goal) => `Estamos trabalhando em “${goal}”.`,
      openQuestion: (question) => `Ainda em aberto: “${question}”.`,
      askAbout: (option) => `Sigo com “${option}”?`,
      askOpenly: 'Com o que você quer que eu continue?',
    },
  ],
};
