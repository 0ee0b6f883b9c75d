package sig

func StandardCrypto() {}
