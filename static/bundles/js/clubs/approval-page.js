import{unreadShown as o}from"../shell/page.js";var e=o();addEventListener("unread",()=>{o()>e&&location.reload(),e=o()});
