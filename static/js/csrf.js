/** The present token against forged requests. The one in a page is outdated once its visitor signs in. */
export const csrfCookie = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
