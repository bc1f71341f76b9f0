# OfferWaiting tells a server to fetch a browser's WebRTC offer.
12

bytes:Token:8
bytes:Offer:16
