import type { Language } from './language.ts';

/** Imperative endings after a consonant, from familiar to polite, and "let us". */
const ORDER = 'ो|ें|िए|िये|िएगा|ना|ते हैं';
const ORDER_LATIN = 'o|en|ein|e|iye|ie|iyega|na|te (hain|hai|h)';
/** The helper verbs that complete an order: "kar do", "kar lijiye". */
const HELPER = 'दो|दे|दें|दीजिए|दीजिये|देना|लो|ले|लें|लीजिए|लीजिये|डालो|डाल';
const HELPER_LATIN = 'do|de|den|dein|dijiye|dijie|dena|lo|le|lijiye|dalo|dal';
const DO = `कर(${ORDER})|कीजिए|कीजिये|कर (${HELPER})`;
const DO_LATIN = `(kar|kr)(${ORDER_LATIN})|kijiye|kijie|(kar|kr) (${HELPER_LATIN})`;
const IS = 'है|हैं';
const IS_LATIN = 'hai|h|he|hain|hei';
const FINE_LATIN = 'theek|thik|thk|tik|teek|sahi|shi';
const OTHER = 'नया|नई|नयी|नए|अलग|दूसरा|दूसरी|दूसरे';
const OTHER_LATIN = 'naya|nayi|nai|naye|alag|dusra|doosra|dusri|doosri|dusre|doosre';
/** Stems of transitive verbs: with "-te hain" and no subject they mean "let us". */
const WORK_LATIN = 'kar|bana|likh|dekh|jod|chala|laga|hata|badal|bhej|nikal|badh|dal|le|de|mila|sudhar';
const WORK = 'कर|बना|लिख|देख|जोड़|चला|लगा|हटा|बदल|भेज|निकाल|बढ़|डाल|ले|दे|मिला|सुधार|जाँच';

/** Hindi in Devanagari, and Hinglish. */
export const hindi: Language = {
  code: 'hi',
  nounAffixes: { prefixes: '', suffixes: 'ों, ें, ियों, ियाँ, ा, े, ी' },
  oftenMistyped: 'badho, badhiye, badhao, chalo, shuru, bilkul, theek, rakho, rakhiye',
  message: {
    yes: `हाँ, हाँजी, जी हाँ, बिल्कुल, बिलकुल, ज़रूर, अवश्य, बेशक, पक्का, यस, मंज़ूर [है], सहमत [हूँ], हाँ क्यों नहीं, मुझे मंज़ूर है, मैं सहमत हूँ
      (इजाज़त|अनुमति) है
      haan, ha, hn, hanji, hnji, haji, bilkul, zaroor, zarur, jarur, jaroor, pakka, beshak
      (manzoor|manjur) [hai], haan (kyu|kyun|kyon) (nahi|nhi), mujhe (manzoor|manjur) hai
      (ijazat|permission) hai`,
    approval: `(ठीक|सही|बढ़िया|अच्छा) [${IS}], ओके, चलेगा, (ठीक|सही|अच्छा) लग रहा है, सब (ठीक|सही) [है], परफेक्ट, डन
      (यह|ये|प्लान|योजना|यही) (ठीक|सही|बढ़िया) है, जैसा ठीक लगे, (यही|वही) चाहिए, बेहतरीन, शानदार, उत्तम, ज़बरदस्त, चल जाएगा
      (ठीक|सही|अच्छा) (रहेगा|लगा), कोई (आपत्ति|ऐतराज़) नहीं, जी
      (${FINE_LATIN}|badhiya|badiya|acha|achha|accha|mast) [${IS_LATIN}], chalega
      (${FINE_LATIN}|acha) lag (raha|rha) (${IS_LATIN}), sab (${FINE_LATIN}) [${IS_LATIN}], done (hai|h)
      (ye|yeh|plan|yahi) (${FINE_LATIN}|badhiya|acha) (${IS_LATIN}), (mujhe|mere liye) (chalega|theek hai)
      (perfect|ok|good) (hai|h), jaisa (theek|thik|sahi) lage, thike, theeke, thikhai, theekhai, thk
      (okay|fine|correct|right|sorted) (hai|h), (ye|yeh|yahi|wahi) chahiye, behtareen, shandar, zabardast
      (theek|thik|sahi|acha) (rahega|laga), koi (aitraz|objection) (nahi|nhi), chal jayega, ji, jee`,
    praise: `बढ़िया, परफेक्ट, badhiya`,
    thanks: `धन्यवाद, शुक्रिया, थैंक्स, थैंक यू, शाबाश, वाह, बहुत (बढ़िया|अच्छा|अच्छे|खूब), कोई (बात|दिक्कत) नहीं, समझ गया, कोई नहीं
      (सही|अच्छा|बढ़िया) (जा|कर|चल) (रहे|रहा) (हो|हैं|है), (अच्छा|बढ़िया) काम, समझ (आ गया|गई), (चिंता|फ़िक्र) मत करो
      dhanyavad, dhanyawad, shukriya, shabash, wah, (bahut|bohot|bhot) (badhiya|badiya|acha|achha|khoob)
      koi (baat|dikkat|problem) (nahi|nhi), samajh gaya, koi (na|nahi|ni), (ekdum|bahut) sahi
      (kya|sahi) baat [hai], (sahi|acha|badhiya|theek) (ja|kar|chal) (rahe|rhe|raha) (ho|hai)
      (acha|badhiya) kaam, samajh (aa gaya|gayi), (tension|fikar|chinta) (mat|na) (lo|karo|kar|le)`,
    go: `(${DO}) [ना|न], आगे, बढ़(${ORDER}) [ना|न], आगे बढ़, बढ़ा(ओ|इए|इये|एँ|ते हैं), बढ़ (जाओ|जाइए|चलो), चल(ो|ें|िए|िये|ते हैं) [ना]
      चल, (जारी|चालू) (रख(${ORDER})|रख|रहो|रहें|रहने दो), (करते|बढ़ते|चलते|लगे) (रहो|रहें|रहिए|रहिये|जाओ|जाइए|चलो), चलने दो, होने दो
      हो (जाओ|जा|जाइए) शुरू, शुरू [हो जाओ|हो जा], (कर|बढ़) सकते (हो|हैं), जारी रख सकते (हो|हैं), अगल(ा|ी|े), नेक्स्ट, कंटिन्यू, कन्टिन्यू, प्रोसीड
      गो अहेड, निपटा (दो|लो), निपटाओ, लग जाओ, हो जाए, कर (डालिए|ही दो|ही डालो), (जारी|चालू) (करो|रखा जाए), आगे बढ़ा जाए
      (बना|लिख|लगा|चला) (दो|दीजिए), बस (करते|चलते|बढ़ते) (रहो|जाओ), (बना|लिख|निपटा) (डालो|डालिए), (शुरू|चालू) हो (जाइए|जाइये|जाएँ), प्रारंभ, आरंभ
      (हाँ|हां) कर, (लिखते|बनाते) (रहो|रहिए|जाओ), स्टार्ट, गो, कैरी ऑन, हो जाने दो
      (${DO_LATIN}) [na], aage, aagey, agay, (badh|bad|bdh|barh|bhad)(o|iye|en|ein|e|ie|na) [na], badh
      badhte (hain|hai|h), (badha|bada)(o|iye|ye), badh (jao|ja|chalo), (chal|chl)[o|iye|ie|en|ein] [na]
      chalte (hain|hai|h), (jari|zari|chalu) (rakh|rkh)[o|iye|en|ein|e|na]
      (karte|krte|badhte|chalte|lage) (raho|rho|rahiye|rahe|jao|chalo), (chalne|hone) (do|de)
      ho (jao|ja) shuru, (shuru|suru|shuroo) [ho jao|ho ja], (kar|kr|badh) (sakte|skte) (ho|hain|hai)
      agl(a|i|e), nipta (do|de|lo), niptao, lag jao, ho (jaye|jae), kar hi (do|dalo), (lage|laga) (reh|rah)
      (karta|chalta|badhta) (reh|ja), (chalu|shuru) ho (ja|jao), aane do, (bdo|bdho|barho|bado)
      (aage|age) (jao|jaiye|le jao), karte jaiye, (bana|likh|laga|chala) (do|de|dijiye)
      bas (karte|chalte|badhte) (raho|jao), (bana|likh|nipta|kar) (dalo|dal do|daliye), prarambh
      (shuru|chalu) ho (jaiye|jaye), kardo, krdo, karde, krde, karlo, kardijiye, (haan|ha|hn|ok) (kar|kr)
      (aage|age) (chalo|chaliye|badhao|badhaiye), likh(o|iye) aage, (likhte|banate) (raho|jao)
      ho jane (do|de), (chal|chalo) [be|bhai] (kar|kr), (aage|age) (badho|badh)`,
    object: `कदम, चरण, स्टेप, काम, हिस्सा, भाग, वाला, वाले, वाली, पर, पे, को, से, का, की, के, में, की (ओर|तरफ), इसे, इसको, उसे, यह, ये
      यही, वही, वो, ऐसा, ऐसे, वैसा, ही, बाकी, बचा [हुआ], सब, पूरा, खत्म, चालू, प्रक्रिया, योजना, प्लान, के (अनुसार|हिसाब से|मुताबिक), वहीं, वहाँ, यहीं
      जहाँ [से|पर] (रुके|छोड़ा|रुका|छोड़े) (थे|था), जो (कर रहे थे|कहा|बोला), जाओ, जाइए, जाएँ, लो, उठाओ, कर, अपना, जो (बचा|बाकी) है
      जैसा (कहा|बताया|सोचा) [था], बचे [हुए], सारे, इसी, उसी, तरह, साथ
      kadam, charan, kaam, wala, wale, wali, vala, par, pe, pr, ko, se, ka, ki, ke, mein, ki taraf, ise, isko
      isse, usko, ye, yeh, yahi, wahi, wo, woh, aisa, aise, waisa, hi, baki, bacha [hua], sab, pura, poora
      khatam, chalu, ke (hisab|hisaab) se, wahin, wahan, vahi
      (jahan|jaha|jidhar) [se|pe|par] (ruke|chhoda|choda|chhode|ruka) (the|tha), jo (kar rahe the|bola|kaha)
      jao, lo, uthao, kar, kr, apna, jo (bacha|baki|reh gaya) [hai|h]
      (jaisa|jaise) (bola|kaha|socha|plan kiya) [tha], bache [hue], steps, sare, usi, isi, tarah, sath
      uske baad wala`,
    filler: `कृपया, प्लीज़, ज़रा, अब, अभी, तो, फिर, और, भाई, भैया, यार, दोस्त, सर, बॉस, आप, तुम, जल्दी [से], फटाफट, बेझिझक, अरे, भी
      एकदम, हम्म, जनाब, बेफ़िक्र [होकर], आराम से, रे, मेहरबानी करके
      kripya, kripaya, zara, jara, ab, abhi, toh, phir, fir, aur, bhai, bhaiya, bhaai, bhau, yaar, yr, dost
      guru, aap, tum, tu, jaldi [se], fatafat, bindas, are, arey, bhi, ekdum, ekdam, (haan|ha|ok) na, janab
      sirji, bhaiji, bhaisahab, (befikar|befikr) [hoke|hokar], aram se, bhidu, meherbani karke, oye, hm`,
    lookAlike: `(ठीक|सही|अच्छा|बढ़िया) (${DO}), फिर से, आगे से, (aur|और) (aage|आगे) का, (ना|न) (${DO}), (ठीक|सही|अच्छे) से
      (${FINE_LATIN}|acha|achha) (${DO_LATIN}), (phir|fir) se, aage se, bada, bade, bad, chala, chale gaye
      chali, chalu hai, rakha, rakhi, badha, badhi, badlo, badhai, ha ha, haha ha, (${FINE_LATIN}) se`,
    negation: `नहीं, मत, ना, न, रुको, रुक, रुकिए, ठहरो, बस
      nahi, nhi, nahin, nai, mat, mt, na, ruko, ruk, rukiye, rukho, thehro, bas`,
    hold: `रहने दो, रोको, रोक दो, बंद करो, एक (मिनट|सेकंड)
      (rehne|rahne) do, roko, rok do, band karo, ek (minute|min|sec)`,
    holding: `अभी, करो, करना, कीजिए, जाओ, ज़रा, कुछ, आगे, बढ़ो, abhi, karo, karna, jao, zara, kuch, aage, badho`,
    first: `पहल(ा|ी|े), एक, सुझाया [हुआ|गया], सुझाव, (pehl|pahl)(a|i|e), ek, sujhaya [hua]`,
    second: `दूसर(ा|ी|े), (dusr|doosr)(a|i|e)`,
    third: `तीसर(ा|ी|े), (tisr|teesr)(a|i|e)`,
    option: `वाल(ा|ी|े), विकल्प, ऑप्शन, नंबर, आपका, ही, करो, कर दो, wal(a|i|e), val(a|i|e), vikalp, aapka, karo, kar do`,
    resume: `जारी रखो, पूरा करो, jari rakho, pura karo`,
    doThat: `कर (दो|दीजिए|डालो), (यही|वही|ऐसा ही) करो, kar (do|dijiye|dalo), (yahi|wahi|aisa hi) karo`,
    workVerb: `लागू, पूरा, शुरू, lagu, laagu, pura, poora, shuru`,
    work: `योजना, प्लान, टास्क, yojana`,

    questionOpener: `क्या
      kya`,
    questionWord: `क्या, क्यों, कैसे, कैसा, कब, कहाँ, कौन, कौनसा, कितना, कितने, कितनी, किस, किसने, किधर
      kya, kyu, kyun, kyon, kaise, kaisa, kab, kahan, kaun, kaunsa, konsa, kitna, kitne, kitni, kis, kisne
      kidhar`,
    politeOrder: `(सकते|सकती) (हो|हैं), दोगे, देंगे, करोगे
      (sakte|skte|sakti) (ho|hain|hai), doge, karoge, paoge`,
    askToTell: `बता, समझा
      bata, samjha`,

    leadIn: `सुनो, अच्छा, वैसे, खैर, एक, मेरा, मुझे, नहीं, फिलहाल, इससे, बिल्कुल, चलो, चलिए, यह, एक और (सवाल|बात), बस, इसका, इसे
      suno, waise, vaise, khair, ek, mera, mujhe, nahi, filhal, isse, chalo, chal, chaliye
      ek aur (sawal|baat), bas, iska, ise, ye, yeh`,
    newTopic: `(${OTHER}) (विषय|टॉपिक|काम|टास्क|प्रोजेक्ट|मुद्दा), (अलग|हटकर|हटके) [एक] (सवाल|बात|प्रश्न|चीज़)
      (विषय|टॉपिक|बात) (बदल(${ORDER})|बदल (${HELPER})|बदल (रहा|रही) हूँ|बदलकर|चेंज), (विषय|टॉपिक) से (हटकर|हटके|अलग|बाहर)
      (कुछ और|किसी और (विषय|चीज़|टॉपिक) (पर|की|के बारे में)|दूसरी) बात (करते हैं|करें|करो|करनी है)
      (${OTHER}|किसी और) (विषय|टॉपिक|काम) (पर|पे) (आते हैं|चलते हैं|चलें|चलो|बात करते हैं), इससे (कोई|कुछ) (संबंध|लेना देना) नहीं
      (${OTHER_LATIN}) (topic|vishay|kaam|task|project|subject)
      (alag|hatke|hatkar) [ek|hi|sa] (sawal|swal|baat|question|cheez)
      (topic|vishay|subject|baat) (badal(${ORDER_LATIN})|badal (${HELPER_LATIN})|badal raha (hu|hoon))
      (topic|subject) (change|switch) (${DO_LATIN}|kar raha (hu|hoon))
      topic se (hatke|hatkar|hat ke|alag|bahar)
      (kuch aur|kisi aur (topic|cheez) (pe|par|ki|ke bare mein)|dusri|doosri) baat (karte (hain|hai|h)|karein|karo|karni hai)
      (${OTHER_LATIN}|kisi aur) (topic|kaam) (pe|par) (aate|chalte|baat karte) (hain|hai|h)
      isse (koi|kuch) (lena dena|relation|matlab) (nahi|nhi), isse related (nahi|nhi)
      (topic|vishay|subject) (badlo|badle|badlein|badliye)`,
    maybeNewTopic: `(${OTHER}) (सवाल|बात|प्रश्न|चीज़), कुछ (और|अलग|नया) [पूछना है|करते हैं|पूछूँ], नए सिरे से [शुरू करते हैं|शुरू करो]
      इससे (हटकर|हटके|अलग), (यह|ये) अलग (है|बात है)
      (${OTHER_LATIN}) (sawal|swal|baat|question|cheez)
      kuch (aur|alag|naya) [puchna hai|poochna hai|karte hain|karte hai]
      (naye sire se|fresh) [shuru|start] [karte hain|karo], isse (hatke|hatkar|hat ke|alag)
      (ye|yeh) alag (hai|baat hai)`,
    drop: `छोड़ो, छोड़िए, भूल जाओ, रहने दो, बहुत हुआ, जाने दो
      (chhodo|chodo|chhoro|choro|chod|chhod|chhodiye), (bhool|bhul) (jao|ja), (rehne|rahne) (do|de), goli maro
      maro goli, (bahut|bohot) hua, hatao, jane do, (nahi|nhi) (banani|banana|karna|karni|chahiye)
      (rakho|rakh do) side (mein|me)`,
    forget: `भूल (जाओ|जाइए|जा), (bhool|bhul) (jao|jaiye|ja)`,
    dropAfter: `छोड़(${ORDER}), छोड़ [${HELPER}], छोड़कर, भूल (जाओ|जा|जाइए|जाइये|जाएँ), (रहने|जाने) (दो|दे|दें|दीजिए|देते हैं)
      (रद्द|कैंसिल|कैंसल|बंद|ड्रॉप|होल्ड) [${DO}|हो गया|हो गई], रोक(ो|िए), रोक (${HELPER}), टाल (दो|दें)
      (साइड|किनारे|एक तरफ|होल्ड) [में|पर|पे] (रखो|रख दो|रखिए|रखें|करो|डालो|डाल दो), बाद में [करेंगे|देखेंगे|करते हैं|देखते हैं|करना]
      (नहीं|नही) (चाहिए|करना|करनी|बनाना), बहुत (हुआ|हो गया), हटाओ, को गोली मारो, (भाड़|चूल्हे) में (जाए|गया), (pending|पेंडिंग) (rakho|रखो)
      (छोड़|भूल|रोक) (देते|जाते) हैं, (मत|ना) करो अब, की (ज़रूरत|जरूरत) नहीं [है], बाद के लिए (रखो|रख दो|छोड़ दो)
      (chhod|chod|chhor|chor)(${ORDER_LATIN}), (chhod|chod|chhor) [${HELPER_LATIN}|ke|kar]
      (bhool|bhul) (jao|ja|jaiye), (rehne|rahne|rhne|jane) (do|de|dijiye|dete hain)
      (cancel|band|drop|hold|park|pause|skip|postpone) (${DO_LATIN}|ho gaya|ho gayi), cancel, roko
      rok (do|de)
      (side|hold|kinare|ek taraf) [mein|me|pe|par] (rakho|rakh do|rakh|rakhiye|karo|dalo|dal do|rakhte hain)
      baad (mein|me) [karenge|dekhenge|karte hain|dekhte hain|karna], (nahi|nhi) (chahiye|karna|karni|banana)
      (bahut|bohot) (hua|ho gaya), hatao, goli maro, (maro|maaro) goli, bhad (mein|me) (jaye|gaya)
      ki (zarurat|zaroorat|jarurat) (nahi|nhi) [hai], (chhod|chod|bhool|rok) (dete|jate) (hain|hai)
      (rakh|rakho) side (mein|me), baad ke liye (rakho|rakh do|chhod do)`,
    hint: `वैसे, खैर, बाद में, कल, फिर कभी, बहुत हुआ, हटकर, हटके, (मन|इरादा) बदल गया
      waise, vaise, khair, baad (mein|me), kal, (phir|fir) kabhi, (bahut|bohot) (hua|ho gaya), hatke, hatkar
      (mood|mann|irada) badal gaya`,
    task: `काम, विषय, टॉपिक, प्रोजेक्ट, टास्क, जो कर रहे थे
      kaam, vishay, jo kar rahe the`,
    everything: `सब [कुछ], सारा, सारी बातें
      sab [kuch], sara`,
    padding: `यह, ये, इसे, इसको, इस, उसे, उसको, वो, वह, को, का, की, वाला, वाली, वाले, पूरा, पिछला, पुराना, अभी [के लिए], अब, फिलहाल, आज
      तो, है, हैं, यार, भाई, एक, बात, पूछना है, पूछनी है, शुरू करते हैं, पर, पे, में, के बारे में, मदद चाहिए, था, ही, सवाल, के लिए, पूछनी थी
      पूछना था, थी
      ye, yeh, ise, isko, isse, is, usko, wo, woh, ko, ka, ki, wala, wali, wale, pura, poora, pichla, purana
      abhi [ke liye], ab, filhal, aaj, to, toh, hai, h, hain, yaar, bhai, ek, baat
      (puchna|poochna|puchni) (hai|tha), shuru karte hain, pe, par, mein, ke (bare|baare) (mein|me)
      (help|madad) chahiye, tha, hi, sawal, question, ke liye, (puchni|poochni) (thi|hai), thi`,
    joiner: `और, लेकिन, पर, पहले, क्योंकि, अब
      aur, lekin, par, pehle, pahle, kyunki, ab`,
    request: `बताओ, बताइए, बताएँ, बता दो, समझाओ, समझाइए, सिखाओ, सुझाओ, सुझाइए, सुनाओ, लिखो, लिखिए, लिख दो, बना दो, करवाओ, मदद
      (लिखना|लिखनी|बनाना|बनानी|करनी|सीखना|सीखनी|जानना) है, कैसे, क्या, कौन, कितना, कितनी, कितने, क्यों, कहाँ, ढूँढो, (का|की) (योजना|प्लान|सूची) बनाओ
      की बात (करो|करते हैं), बनाओ, बनाइए, बता, कब, भरना है
      batao, btao, bataiye, bata (do|de), samjhao, samjha do, sikhao, sunao, suggest karo, likho, likh (do|de)
      bana (do|de), karwao, madad, help (karo|kar do|chahiye)
      (likhna|likhni|banana|banani|karni|seekhna|sikhna|janna) (hai|h), kaise, kya, kaun, kaunsa, konsa, kitna
      kitni, kitne, kyun, kahan, (ka|ki|ke) (plan|list|recipe) (banao|batao), suggest, (dhundo|dhoondo)
      ki baat (karo|karte hain), banao, bata, bta, samjha, likh, sikha do, kab
      (format|idea|ideas|tips|list) (do|de do), (bharna|bharni) (hai|h)`,
    wish: `मुझे, मेरे, मेरी, मेरा, चाहिए, (करना|लेना|जाना|देना|भेजना|भेजनी|ढूँढना|ढूँढनी) है, (करवाना|करवानी|समझना|पूछना) है
      mujhe, mere, meri, mera, chahiye
      (karna|karni|lena|leni|jana|dena|bhejna|bhejni|dhundhna|dhundhni|dhoondhna) (hai|h), urgent
      (karwana|karwani|samajhna) (hai|h)`,
    order: `जोड़ो, जोड़ दो, हटा दो, बदलो, बदल दो, रखो, रखना, डालो, लगाओ, ठीक करो, इस्तेमाल, आगे बढ़ो, ध्यान दो
      jodo, hata do, badlo, badal do, rakho, rakhna, dalo, lagao, (theek|thik|fix|switch) (karo|kar do)
      aage badho, dhyan do, focus`,
    backReference: `इसमें, इसे, इसको, इसका, इसकी, इसके, उसमें, उसे, उसका, उसकी, वही, यही, दोबारा, फिर से, वापस, सिर्फ, बस, बाकी, तुमने
      आपने
      isme, ismein, isko, iska, iski, iske, usme, usko, uska, uski, wahi, yahi, dobara, (phir|fir) se, wapas
      sirf, bas, baki, tumne, aapne`,
    common: `का, की, के, को, से, में, पर, पे, ने, है, हैं, था, थी, हो, और, या, एक, दो, तीन, लिए, कोई, कुछ, भी, तो, करना, करो, कर, करें
      बनाना, बनाओ, लिखना, लगाना, अच्छा, अच्छी, दिन, महीने, हफ्ते, पूरी, होता, होती, तैयार, योजना, तैयारी, लेना, करनी
      ka, ki, ke, ko, se, mein, me, par, pe, ne, hai, hain, tha, thi, ho, aur, ya, ek, teen, liye, koi, kuch
      bhi, toh, karna, karo, kar, karke, banana, banao, likhna, lagana, acha, achha, din, mahine, hafte, hota
      hoti, har, taiyari, karni, lena`,
    technical: `वेबसाइट, ऐप, कोड, सर्वर, डेटाबेस, डेटा, फ़ॉर्म, पेज, बटन, लॉगिन, एक्सेल, शीट, फ़ाइल, टेस्ट, ऑनलाइन, जीएसटी, बिल, कॉलम
      यूज़र
      sheet, payment, refund, email, report`,
    everyday: `रेसिपी, विधि, खाना, पनीर, बिरयानी, दाल, चाय, मिठाई, रसगुल्ले, हलवा, खीर, नाश्ता, योग, कसरत, वज़न, नींद, दर्द, बुखार, डॉक्टर, दवा
      गाड़ी, बाइक, स्कूटर, पौधा, तुलसी, मकान, किराया, मम्मी, माँ, पापा, बहन, पत्नी, बेटी, बेटा, जन्मदिन, शादी, तोहफ़ा, दिवाली, होली, यात्रा, घूमने, ट्रेन
      टिकट, होटल, पासपोर्ट, मौसम, छुट्टी, कविता, शायरी, कहानी, चुटकुला, गाना, फ़िल्म, क्रिकेट, बीमा, लोन, निवेश, ग्रह, राजधानी, इतिहास, गणित, नौकरी
      दोस्त, फ़ोन, बैटरी, किताब, बिजली, अर्ज़ी, परीक्षा, घर, बच्चे, दादी, सब्ज़ी, रोटी, पराठा, समोसा, केक, व्रत, खाँसी, इलाज, सेहत, व्यायाम, कार, फ्रिज
      पंखा, बगीचा, बीवी, पति, नानी, सालगिरह, बधाई, भाषण, त्योहार, पूजा, वीज़ा, आधार, बैंक, शेयर, आयकर, पेंशन, बायोडाटा, इंटरव्यू, इस्तीफ़ा, चाँद, सूरज
      विज्ञान, गिटार, संगीत, अंग्रेज़ी, कुत्ता, बिल्ली, लैपटॉप
      khana, paneer, chai, mithai, halwa, nashta, wajan, vajan, neend, dard, bukhar, dawai, gadi, scooty
      paudha, makan, kiraya, mummy, papa, behen, biwi, beti, shaadi, diwali, holi, ghumne, ghoomne, mausam
      chutti, kavita, shayari, kahani, gana, sip, goa, manali, shimla, naukri, kitab, bijli, ghar, bachche
      dadi, sabzi, roti, paratha, samosa, khansi, ilaj, sehat, pati, nani, salgirah, bhashan, puja, aadhar
      pnr, train, ipl, internship, biodata, kutta, billi, chutkula`,
    decisive: `(साइड|किनारे|होल्ड) [में|पर|पे] (रखो|रख दो|रखिए), (नया|अलग|दूसरा) (सवाल|प्रश्न), कुछ और, गोली मारो, भाड़ में (जाए|गया), रद्द
      इससे (हटकर|हटके|अलग)
      (side|hold) [mein|me|pe|par] (rakho|rakh do|dalo|dal do), park (karo|kar do)
      (naya|alag|dusra|doosra) (sawal|question), kuch aur, goli maro, maro goli, bhad (mein|me) (jaye|gaya)
      isse (hatke|hatkar|alag)`,
    otherness: `(${OTHER}), (कुछ|किसी|कोई) और, (${OTHER_LATIN}), (kuch|kisi|koi) aur, unrelated, different, new`,
    thing: `चीज़, सवाल, प्रश्न, बात, कुछ, कुछ और
      cheez, chiz, sawal, baat, kuch, kuch aur`,
    turnTo: `(बात|काम) (करते हैं|करें|करो|करनी है|करना है), (आते|चलते) हैं
      (baat|kaam) (karte (hain|hai|h)|karein|karo|karni hai|karna hai), (aate|chalte) (hain|hai), unrelated`,
    mild: `हटाओ, रोको, रोकिए, रोक दो, बंद [करो|कर दो|हो गया|हो गई]
      hatao, roko, rok (do|de), band (karo|kar do|ho gaya|ho gayi), (pause|hold|skip) (karo|kar do)`,
  },
  reply: {
    label: `(अगला|अगले|मेरा अगला) (कदम|चरण|स्टेप|काम|कार्य), अगला, आगे, आगे का (काम|कदम), अब, इसके बाद
      (agla|agle|mera agla) (step|kadam|kaam|task|charan), agla, aage, aage ka (kaam|step|plan), ab, iske baad`,
    leadIn: `ठीक है, अच्छा, बढ़िया, तो, और, जी, हाँ, इसलिए
      (theek|thik) hai, acha, badhiya, toh, aur, haan, isliye`,
    now: `अब, अभी, आगे, (इसके|उसके) बाद, फिर, पहले, सबसे पहले, चलिए, चलो, आइए, अगले (चरण|कदम|स्टेप) में
      ab, abhi, aage, (iske|uske) baad, phir, fir, pehle, sabse pehle, chaliye, chalo, aaiye
      (agle|next) step (mein|me)`,
    will: `अगला (कदम|चरण|काम|स्टेप) (है|होगा), अब बारी [है], अब (बाकी|बचा) है, (अब|चलिए|चलो) देखते हैं [कि]
      (agla|next) (step|kadam|kaam) (hai|hoga), ab (bari|baari) [hai], ab (baki|bacha) hai
      (ab|chaliye|chalo) dekhte (hain|hai) [ki], [ab] next (hai|h)`,
    finalFuture: `*ूँगा, *ूँगी, *ऊँगा, *ऊँगी, दूँगा, दूँगी, लूँगा, लूँगी, (${WORK})(ता|ती) हूँ, जा (रहा|रही) हूँ
      *unga, *ungi, *oonga, *oongi, dunga, dungi, lunga, lungi, (${WORK_LATIN})(ta|ti) (hoon|hu|hun)
      ja (raha|rahi) (hoon|hu|hun)`,
    finalPresent: `(${WORK})ते हैं, (रहा|रही) हूँ, (${WORK})(ना|नी|ने) (है|हैं|होगा|होगी), (${WORK})(ेंगे|एँगे|येंगे|ंगे), की बारी [है]
      (बाकी|बचा) है, (पर|पे|की (ओर|तरफ)) (आते|चलते) हैं, *ता हूँ, *ती हूँ, *ेंगे, *एँगे
      (${WORK_LATIN})te (hain|hai), (raha|rahi|rha) (hoon|hu|hun)
      (${WORK_LATIN})(na|ni|ne) (hai|hain|hoga|hogi), (${WORK_LATIN})(enge|yenge|nge), ki (bari|baari) [hai]
      (baki|bacha) hai, (par|pe|ki (or|taraf)) (ate|chalte) (hain|hai), *ta (hoon|hu|hun), *ti (hoon|hu|hun)
      *enge`,
    speaker: `मैं, हम, मुझे, हमें
      main, mai, hum, mujhe, hume, humein`,
    offer: `क्या मैं, क्या आप चाहते हैं कि [मैं], क्या आप चाहेंगे कि [मैं], क्या हम
      kya (main|mai|hum), [kya] [aap] (chahte|chahenge|chahoge) [hain|ho] ki [main|mai]`,
    finalOffer: `दूँ, लूँ, करूँ, बनाऊँ, लिखूँ, जोड़ूँ, भेजूँ, चलाऊँ, लगाऊँ, बढ़ूँ, करें, (दूँ|करूँ) क्या
      (du|dun|doon|lu|lun|loon), (kar|bana|likh|jod|bhej|chala|laga|hata|badh|dal)(u|un|oon), karein
      (du|dun|doon|karu|karun) kya`,
    letMe: `चलिए, चलो, आइए, chaliye, chalo, aaiye`,
    bareVerb: `आगे (बढ़ें|बढ़ूँ|बढ़े), जारी (रखूँ|रखें), मंज़ूर, aage (badhein|badhe|badhu|badhun|badhoon)
      jari (rakhu|rakhun|rakhein)`,
    wayOut: `कुछ (बदलना|बदलूँ|बदलाव), कोई बदलाव, या नहीं ?, kuch (badalna|badlu|change), koi (badlav|change)
      ya (nahi|nahin) ?`,
    indefinite: `कुछ और, रहने (दूँ|दें), kuch aur, (rehne|rahne) (du|dun|doon|dein)`,
    thisPlan: `(यह|ये) (योजना|प्लान), (yeh|ye) (yojana|plan)`,
    check: `ठीक (है|लग), चलेगा, (theek|thik) (hai|lag), chalega`,
    addition: `भी, bhi`,
    goOn: `आगे (बढ़ें|बढ़ूँ), जारी (रखूँ|रखें), aage (badhein|badhu|badhun|badhoon), jari (rakhu|rakhun|rakhein)`,
    plan: `योजना, प्लान, प्रस्ताव, yojana`,
    suggestion: `सुझाव, सलाह, सिफ़ारिश, बेहतर (होगा|रहेगा|है), चाहिए, (हम|आप) चाहें, सकते हैं, शायद, विकल्प, मेरी राय
      sujhav, salah, (behtar|better) (hoga|rahega|hai), chahiye, sakte (hain|hai), shayad, mere hisab se`,
    future: `*ेगा, *ेगी, *ेंगे, *एगा, *एगी, *ega, *egi, *enge`,
    failure: `नहीं (कर|हो) (पाया|पाई|सका), (फेल|विफल) (हो|है|हैं), nahi (kar|ho) (paya|payi|saka), fail (ho|hai|hain)`,
    mended: `ठीक (कर दिया|हो गया), पास, (theek|fix) (kar diya|ho gaya)`,
    signOff: `और कुछ, कुछ और, aur kuch, kuch aur`,
    finished: `हो (गया|गई|गए), (दिया|दी|दिए|लिया), पूरा हुआ, मिला, ho (gaya|gayi|gaye), (diya|diye|liya), mila`,
    pointer: `इसे, इन्हें, यह, ये, उसे, यही, दोनों, ise, isse, inhe, yeh, ye, yahi, dono`,
    can: `(सकता|सकती) हूँ, दूँ
      (sakta|sakti) (hoon|hu|hun), (du|dun|doon)`,
    ifWanted: `[अगर|यदि] [आप] (चाहें|चाहो|कहें|कहो|बोलो) तो, चाहिए तो
      [agar] [aap] (chahein|chahe|chaho|kahein|kaho|bolo) (to|toh), chahiye (to|toh)`,
    condition: `अगर, यदि, जब, वरना, बताइए, बताएँ, बताना, आगे से, अगली बार
      agar, jab, warna, bataiye, batao, batana, aage se, agli baar`,
    alternative: `या, अथवा
      ya`,
    choose: `कौन (सा|सी), कौनसा, चुनें, चुनिए
      kaun (sa|si), kaunsa, konsa`,
    negation: `नहीं, मत, न
      nahi, nahin, nhi, mat`,
    noAction: `इंतज़ार, प्रतीक्षा, ध्यान (रखूँगा|रखूँगी), याद, रुकूँगा, रहूँगा, रहूँगी, चाहूँगा, कुछ नहीं, उम्मीद, आशा, मेल खाते, मानता
      (कुछ|कोई) [और] मदद, (जानता|चाहता|सोचता|समझता|सकता|सकती|जानती|चाहती|समझती|मानती) हूँ, दिखेंगे, मिलेंगे, आएँगे, जाएँगे, रहेंगे, पाएँगे, सकेंगे, चलेंगे
      खुलेंगे, लगेंगे, माफ़ी, समझ (रहा|रही|गया)
      intezar, intzar, intezaar, wait (karunga|karungi|karta|kar), dhyan (rakhunga|rakhungi), yaad, rukunga
      rahunga, chahunga, kuch (nahi|nhi), umeed, ummid, (match|mel) (karte|khate), manta
      (kuch|koi) [aur] (madad|help)
      (janta|chahta|sochta|samajhta|sakta|sakti|janti|chahti|manti) (hoon|hu|hun), dikhenge, milenge, ayenge
      jayenge, rahenge, payenge, sakenge, chalenge, khulenge, lagenge, challenge, revenge, mafi
      samajh (raha|rahi|gaya)`,
    user: `आप, आपको, तुम, तुम्हें, कृपया, अब (यूज़र|लोग|ग्राहक|उपयोगकर्ता), अब (दोनों|सारे|सब|सभी)
      aap, aapko, tum, tumhe, tumko, kripya, ab (users|user|log|customers), ab (dono|sare|sab|sabhi)`,
    reported: `(कहा|बोला) [कि]
      (kaha|bola) [ki]`,
    joiner: `और, तो, इसलिए, लेकिन
      aur, toh, isliye, lekin`,
  },
  clarifying: [
    {
      script: /\p{sc=Devanagari}/u,
      goal: (goal) => `हम इस पर काम कर रहे हैं: “${goal}”।`,
      openQuestion: (question) => `यह अभी तय होना बाकी है: “${question}”।`,
      askAbout: (option) => `क्या मैं इस कदम के साथ आगे बढ़ूँ: “${option}”?`,
      askOpenly: 'आप चाहते हैं कि मैं आगे क्या करूँ?',
    },
    {
      script: /\p{sc=Latin}/u,
      goal: (goal) => `Hum is par kaam kar rahe hain: “${goal}”.`,
      openQuestion: (question) => `Yeh abhi tay hona baaki hai: “${question}”.`,
      askAbout: (option) => `Kya main is step ke saath aage badhun: “${option}”?`,
      askOpenly: 'Aap chahte hain ki main aage kya karun?',
    },
  ],
};
